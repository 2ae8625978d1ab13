#!/bin/sh
# same_bits.sh BUILD FLAGS: builds sward in each way that a host might, and verifies the golden traces
# with each back end and thread count. FLAGS are those of `make lint`, so that the two share their
# -O0 builds.
set -eu
build=$1 strict=$2
. tests/cross/common.sh
. tests/cross/hosts.sh

try() { # compiler, flags, variable=value
    make_in "$build/$1-O0" CC="$1" CFLAGS="$2" "$3"
    verify_back_ends "$1 $2" 3 "$build/$1-O0/sward"
}
try gcc "$strict" ONE_FILE=1
try clang "$strict" ONE_FILE=

# The amalgamation, with flags that fuse multiplies and adds unless its pragmas forbid it.
make_in "$build" amalgamation
mkdir "$host/sward"
cp "$build"/amalgamation/sward.[ch] "$host/sward"
for compiler in gcc clang; do
    (
        cd "$host"
        $compiler -O2 -march=native -Wall -Werror -c sward/sward.c
        $compiler -I. scene.c sward.o -lcjson -lm -pthread -o scene
    )
    verify_host "$host/scene"
    link_command_line "$compiler" "$host/sward.o"
    verify_back_ends "the amalgamation, $compiler -O2 -march=native" 40 "$host/command_line"
done
cc -I"$host" -std=c11 -DSWARD_WITHOUT_SCENES docs/examples/first.c "$host/sward/sward.c" -lm -pthread -o "$host/first"
"$host/first" | grep -q '^40000 plants' || differs "the amalgamation without scenes"

# The manual's CMake project, which fetches this checkout's files from a repository of their own.
git init -q "$host/origin"
cp -R include lib "$host/origin"
git -C "$host/origin" add -A
git -C "$host/origin" -c user.name=test -c user.email= commit -qm All
# shellcheck disable=SC2016
sed -n '/^```cmake/,/^```$/{/```/d;p;}' docs/embedding.md >"$host/CMakeLists.txt"
cmake -S "$host" -B "$host/cmake" -DSWARD_URL="file://$host/origin" -DSWARD_TAG=HEAD -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_C_FLAGS='-ffast-math -march=native' >"$host/log" 2>&1 || differs "$(cat "$host/log")"
cmake --build "$host/cmake" --parallel "$jobs" >"$host/log"
verify_host "$host/cmake/game"
link_command_line cc "$host/cmake/_deps/sward-build/libsward.a" -ffast-math
verify_back_ends "CMake, in a host with -O3 -ffast-math -march=native" 40 "$host/command_line"

echo "$checked passed, 0 failed"
