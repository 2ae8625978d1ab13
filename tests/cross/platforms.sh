#!/bin/sh
# platforms.sh BUILD: builds sward for other machines and checks, on each, the golden traces, the bytes
# of meshes and saves, and that it resumes the previous one's save. WHOLE=1 runs every scene to
# its end on all of them.
set -eu
build=$1
. tests/cross/common.sh
sh tests/cross/dependencies.sh "$build/cross"

make_for() { # folder, compiler, archiver, optimisation, linker flags
    mkdir -p "$build/$1"
    [ -e "$build/$1/cJSON.o" ] || $2 -O2 -DCJSON_HIDE_SYMBOLS -c "$build/cross/cjson/cJSON.c" -o "$build/$1/cJSON.o"
    make_in "$build/$1" CC="$2" AR="$3" CFLAGS="$4 -Werror" HAS_PNG= LDFLAGS="$5" \
        CPPFLAGS="-isystem $build/cross -DCJSON_HIDE_SYMBOLS" LIBRARIES="$build/$1/cJSON.o -lm"
}

# One run is continued on each platform in turn, from the previous platform's save.
frame=40
relay="run fixtures/valley.json --quiet --set plants.0.density=0.3"
pass_on() {
    frame=$((frame + 100))
    # shellcheck disable=SC2086
    "$@" $relay --resume "$build/relay.save" --frames $frame --save "$build/relay.save"
    # shellcheck disable=SC2086
    "$build/sward" $relay --frames $frame --save "$build/direct.save"
    cmp "$build/direct.save" "$build/relay.save" || differs "$*, after a resume"
    checked=$((checked + 1))
}
# shellcheck disable=SC2086
"$build/sward" $relay --frames $frame --save "$build/relay.save"

try() { # name, frames, command...
    name=$1 frames=$2
    shift 2
    verify_fixtures "$frames" "" "$@"
    # Its plants are tiled, so it is cheap enough to run whole.
    "$@" verify fixtures/steppe.json --quiet || differs "$*, in its tiles"
    verify_meshes "$@"
    pass_on "$@"
    echo "same traces, meshes and saves: $name"
}

make_for aarch64 aarch64-linux-gnu-gcc aarch64-linux-gnu-ar -O2 -static
aarch64-linux-gnu-objdump -d "$build/aarch64/libsward.a" >"$build/aarch64/disassembly"
grep -qw fmul "$build/aarch64/disassembly" || differs "the aarch64 archive could not be disassembled"
if grep -Ew 'fn?m(add|sub)|fml[as]' "$build/aarch64/disassembly"; then
    differs "the aarch64 archive has fused instructions"
fi
try "aarch64 under qemu" 12 qemu-aarch64 "$build/aarch64/sward"
verify_fixtures 2 "--simd scalar --threads 5" qemu-aarch64 "$build/aarch64/sward"

make_for windows x86_64-w64-mingw32-gcc x86_64-w64-mingw32-ar -O1 -static
WINEPREFIX=$(cd "$build" && pwd)/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
export WINEPREFIX WINEDEBUG WINEDLLOVERRIDES
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot --init >/dev/null 2>&1
try "Windows under wine" all wine "$build/windows/sward.exe"

make_for wasm "clang --target=wasm32-wasi" llvm-ar -O1 ""
# With its fast calls, Node 20 crashes as it exits from a long run.
try "WebAssembly under Node" 100 node --no-warnings --no-turbo-fast-api-calls --experimental-wasi-unstable-preview1 \
    tests/cross/wasi.mjs "$build/wasm/sward"

if [ "$(uname -m)" = x86_64 ]; then
    try "an x86 with only SSE2, under qemu" 12 qemu-x86_64 -cpu qemu64,-sse3 "$build/sward"
fi

echo "$checked passed, 0 failed"
