#!/bin/sh
# hostile_flags.sh BUILD: compiles the library by hand with flags that threaten its arithmetic. Each
# build must be refused by the compiler, fail its self-check, or give the right hashes. It needs an
# x86-64 with FMA.
#
# To save time, only the self-check and the elementary functions get those flags, and the rest comes
# from the usual build. WHOLE=1 compiles everything with them, and verifies the golden traces.
set -eu
build=$1
. tests/cross/common.sh
. tests/cross/hosts.sh
whole_library=${WHOLE:-} WHOLE=

matrix() {
    cat <<'TABLE'
refused gcc   -O2 -ffast-math
refused gcc   -Ofast
refused gcc   -O2 -ffinite-math-only
refused gcc   -O2 -mfpmath=387
refused gcc   -O2 -mfpmath=both
refused gcc   -O2 -fsingle-precision-constant
refused gcc   -O2 -fshort-enums
refused gcc   -O2 -fpack-struct
refused clang -O2 -ffast-math
refused clang -Ofast
refused clang -O2 -ffp-model=fast
refused clang -O2 -ffinite-math-only
refused clang -O2 -fshort-enums
refused clang -O2 -fpack-struct=4
same    clang -O2 -mfma
same    gcc   -O3 -march=native -ffast-math -fno-finite-math-only -ffp-contract=fast -ftree-loop-vectorize -ftree-slp-vectorize
same    clang -O3 -ffast-math -fno-finite-math-only
caught  clang -O1 -mfma -ffp-contract=fast
same    clang -O0 -mfma -ffp-contract=fast
same    gcc   -O2 -march=native -flto -mno-ieee-fp -frounding-math -fwrapv
same    clang -O2 -march=native -flto=thin -fuse-ld=lld -fapprox-func -mrecip=all -fdenormal-fp-math=preserve-sign
same    gcc   -O0 -mfma -funsafe-math-optimizations
same    gcc   -Os -march=native -fassociative-math -fno-signed-zeros -fno-trapping-math -freciprocal-math -mrecip -funsigned-char
same    clang -O1 -march=native -funsafe-math-optimizations -ffp-contract=on -fno-honor-nans -funsigned-char
caught  clang -Os -march=native -ffast-math -fno-finite-math-only
TABLE
}

targets=$host/library/libsward.a rest=
if [ -z "$whole_library" ]; then
    targets="$host/library/obj/lib/math/self_check.o $host/library/obj/lib/math/elementary.o" rest=$build/libsward.a
    for simd in $back_ends; do targets="$targets $host/library/obj/lib/math/self_check_simd.$simd.o"; done
fi

# shellcheck disable=SC2086
try() { # compiler, flags
    if ! make_in "$host/library" CC="$1" CFLAGS="$2" EXACT= $targets >"$host/log" 2>&1; then
        grep -Eq 'error.*"sward (needs|would|hashes)' "$host/log" && outcome=refused
        return 0
    fi
    link_command_line "$1" $targets $rest $2
    if "$host/command_line" check fixtures/courtyard.json >"$host/log" 2>&1; then
        [ -z "$whole_library" ] || verify_back_ends "$1 $2" 20 "$host/command_line"
        outcome=same
    elif grep -q 'because the compiler .*; compile it with' "$host/log"; then
        outcome=caught
    fi
}

matrix >"$host/matrix"
while read -r expected compiler flags <&3; do
    outcome=broken
    try "$compiler" "$flags"
    [ $outcome = "$expected" ] || differs "$compiler $flags: $outcome, and not $expected: $(cat "$host/log")"
    checked=$((checked + 1))
done 3<"$host/matrix"
echo "$checked passed, 0 failed"
