#!/bin/sh
# platforms.sh BUILD: builds sward for other machines and checks, on each, the golden traces, the bytes
# of meshes and saves, and that it resumes the previous one's save. WHOLE=1 runs every scene to
# its end on all of them.
set -eu
build=$1
. tests/cross/foreign.sh

make_for aarch64 aarch64-linux-gnu-gcc aarch64-linux-gnu-ar -O2 -static
aarch64-linux-gnu-objdump -d "$build/aarch64/libsward.a" >"$build/aarch64/disassembly"
grep -qw fmul "$build/aarch64/disassembly" || differs "the aarch64 archive could not be disassembled"
if grep -Ew 'fn?m(add|sub)|fml[as]' "$build/aarch64/disassembly"; then
    differs "the aarch64 archive has fused instructions"
fi
try "aarch64 under qemu" 12 qemu-aarch64 "$build/aarch64/sward"
verify_fixtures 2 "--simd scalar --threads 5" qemu-aarch64 "$build/aarch64/sward"

make_in "$build" wasm
clang --target=wasm32-wasi -O2 -msimd128 -DSIMD_WASM -Iinclude -Ilib tests/cross/min_max.c -o "$build/wasm/min_max"
# With its fast calls, Node 20 crashes as it exits from a long run.
set -- node --no-warnings --no-turbo-fast-api-calls --experimental-wasi-unstable-preview1 tests/cross/wasi.mjs
"$@" "$build/wasm/min_max" || differs "WebAssembly's minimum or maximum"
"$@" "$build/wasm/sward" run fixtures/stacks.json --frames 0 --json | grep -q '"simd": "wasm"' ||
    differs "WebAssembly has no SIMD"
try "WebAssembly under Node" 100 "$@" "$build/wasm/sward"
verify_fixtures 2 "--simd scalar" "$@" "$build/wasm/sward"

if [ "$(uname -m)" = x86_64 ]; then
    try "an x86 with only SSE2, under qemu" 12 qemu-x86_64 -cpu qemu64,-sse3 "$build/sward"
    # These all have AVX2, but on the last two the operating system cannot save its registers.
    for case in Haswell:avx2 Haswell,-xsave:sse2 Haswell,-avx:sse2; do
        qemu-x86_64 -cpu "${case%:*}" "$build/sward" run fixtures/quarry.json --frames 1 2>/dev/null |
            grep -q "^simd *${case#*:}" || differs "the back end for $case"
        checked=$((checked + 1))
    done
fi

echo "$checked passed, 0 failed"
