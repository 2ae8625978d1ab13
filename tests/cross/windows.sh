#!/bin/sh
# windows.sh BUILD: builds sward for Windows, and checks it under Wine as platforms.sh checks the others.
set -eu
build=$1
. tests/cross/foreign.sh

make_in "$build" windows
WINEPREFIX=$(cd "$build" && pwd)/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
export WINEPREFIX WINEDEBUG WINEDLLOVERRIDES
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot --init >/dev/null 2>&1
try "Windows under wine" all wine "$build/windows/sward.exe"

echo "$checked passed, 0 failed"
