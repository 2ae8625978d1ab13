#!/bin/sh
# run.sh BUILD PACKAGE: installs the npm package in a new project outside the checkout, and tests it there.
set -eu
SWARD_ROOT=$PWD SWARD_BUILD=$(realpath "$1")
export SWARD_ROOT SWARD_BUILD
package=$(realpath "$2")
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT

cp tests/bindings/js/*.m[jt]s docs/examples/web/* "$project"
cd "$project"
echo '{}' >package.json
npm install --silent --offline --no-audit "$package"
"$SWARD_BUILD/js/node_modules/.bin/tsc" --strict --exactOptionalPropertyTypes --noUncheckedIndexedAccess --noEmit \
    --target es2022 --lib es2022 --module nodenext types.mts
node --test --test-reporter spec ./*.test.mjs
