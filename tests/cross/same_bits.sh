#!/bin/sh
# same_bits.sh BUILD: builds sward with each compiler, optimisation level and CPU, and verifies the
# golden traces with each back end and thread count.
set -eu
build=$1
jobs=$(getconf _NPROCESSORS_ONLN)
checked=0

# Unoptimised or emulated, a million plants take too long to follow to the end.
verify() { # label, frames of a large scene, back ends, command...
    label=$1 frames=$2 back_ends=$3
    shift 3
    for simd in $back_ends; do
        for threads in 1 2 5; do
            for scene in fixtures/*.json; do
                limit=
                grep -Eq '^end .* (plants=[0-9]{5}|bodies=[0-9]{3})' "${scene%.json}.trace" && limit="--frames $frames"
                # shellcheck disable=SC2086
                "$@" verify "$scene" --quiet --simd "$simd" --threads "$threads" $limit ||
                    { echo "differs: $label --simd $simd --threads $threads" && exit 1; }
                checked=$((checked + 1))
            done
        done
        echo "same bits: $label --simd $simd, on 1, 2 and 5 threads"
    done
    sh tests/cross/meshes.sh "$build/meshes" "$@" | diff "$build/meshes.sums" - ||
        { echo "differs: $label, in its meshes" && exit 1; }
    checked=$((checked + 1))
    echo "same bytes: $label, in OBJ and GLB"
}

native=
for simd in scalar sse2 avx2 neon; do
    make -s -j"$jobs" BUILD="$build"
    echo '{}' | "$build/sward" check - --quiet --simd $simd 2>/dev/null && native="$native $simd"
done

sh tests/cross/meshes.sh "$build/meshes" "$build/sward" >"$build/meshes.sums"

for cc in gcc clang; do
    for level in O0 O3; do
        folder=$build/$cc-$level
        make -s -j"$jobs" BUILD="$folder" CC=$cc CFLAGS=-$level
        verify "$cc -$level" "$([ $level = O0 ] && echo 3 || echo 40)" "$native" "$folder/sward"
    done
done

# The flags most likely to undo determinism, which the Makefile must overrule.
make -s -j"$jobs" BUILD="$build/eager" CC=gcc CFLAGS='-O3 -march=native -ffp-contract=fast'
verify "gcc -O3 -march=native" 40 auto "$build/eager/sward"

sh tests/cross/dependencies.sh "$build/cross"
folder=$build/aarch64
mkdir -p "$folder"
aarch64-linux-gnu-gcc -O2 -c "$build/cross/cjson/cJSON.c" -o "$folder/cJSON.o"
make -s -j"$jobs" BUILD="$folder" CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar CFLAGS=-O2 \
    CPPFLAGS="-isystem $build/cross" HAS_PNG= LDFLAGS=-static LIBRARIES="$folder/cJSON.o -lm"
if aarch64-linux-gnu-objdump -d "$folder/libsward.a" | grep -Ew 'fn?m(add|sub)|fml[as]'; then
    echo "the aarch64 archive has fused instructions" && exit 1
fi
verify "aarch64 under qemu" 3 "scalar neon" qemu-aarch64 "$folder/sward"

echo "$checked passed, 0 failed"
