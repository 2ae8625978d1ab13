#!/bin/sh
# windows.sh BUILD: builds sward for Windows with MinGW and with clang-cl. Under Wine, it checks the
# program as platforms.sh checks the others, and then runs the tests in tests/windows.
set -eu
build=$1
. tests/cross/foreign.sh
make_in "$build" windows amalgamation
. tests/windows/wine.sh

try "Windows under wine" 100 wine "$build/windows/sward.exe"
echo "$checked passed, 0 failed"

built=$(cd "$build" && pwd)
cmake -S lib -B "$build/clang-cl" --toolchain "$PWD/tests/windows/clang_cl.cmake" --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS=/WX -DCMAKE_RULE_MESSAGES=OFF \
    -DSWARD_XXHASH_INCLUDE_DIR="$built/cross" -DSWARD_CJSON_INCLUDE_DIR="$built/cross" \
    -DSWARD_CJSON_LIBRARY="$built/clang-cl/cJSON.obj"
cmake --build "$build/clang-cl" --parallel "$jobs"
clang-cl /c /O2 /MD -DCJSON_HIDE_SYMBOLS /Fo"$build/clang-cl/" -- "$build/cross/cjson/cJSON.c"

SWARD_BUILD=$built PYTHONPATH=tests/support:tests/compat sh .make/python.sh -m unittest tests/windows/*.py
