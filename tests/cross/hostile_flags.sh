#!/bin/sh
# hostile_flags.sh BUILD: compiles the library by hand with flags that threaten its arithmetic. Each
# build must give the right hashes, be refused by the compiler, or fail its self-check. The rows
# marked "whole" run only with WHOLE=1. It needs an x86-64 with FMA.
set -eu
build=$1
. tests/cross/common.sh
. tests/cross/hosts.sh
every_row=${WHOLE:-} WHOLE=

matrix() {
    cat <<'TABLE'
always gcc   -O2 -ffast-math
always gcc   -Ofast
always gcc   -O2 -ffinite-math-only
always gcc   -O2 -mfpmath=387
always gcc   -O2 -mfpmath=both
always gcc   -O2 -fsingle-precision-constant
always gcc   -O2 -fshort-enums
always gcc   -O2 -fpack-struct
always clang -O2 -ffast-math
always clang -Ofast
always clang -O2 -ffp-model=fast
always clang -O2 -ffinite-math-only
always clang -O2 -fshort-enums
always clang -O2 -fpack-struct=4
always gcc   -O1 -march=native -funsafe-math-optimizations -mrecip -fexpensive-optimizations -funsigned-char
always clang -O1 -march=native -funsafe-math-optimizations -ffp-contract=on -fno-honor-nans -funsigned-char
always clang -O1 -mfma -ffp-contract=fast
whole  clang -O0 -mfma -ffp-contract=fast
whole  gcc   -O2 -mfma
whole  gcc   -O3 -march=native -ffp-contract=fast -ftree-loop-vectorize -ftree-slp-vectorize
whole  gcc   -O3 -march=native -ffast-math -fno-finite-math-only
whole  gcc   -O2 -march=native -flto
whole  gcc   -O2 -mno-ieee-fp -frounding-math -fwrapv -fno-strict-aliasing
whole  gcc   -O0 -mfma -funsafe-math-optimizations
whole  gcc   -Os -march=native -fassociative-math -fno-signed-zeros -fno-trapping-math -freciprocal-math
whole  clang -O2 -mfma
whole  clang -O3 -march=native
whole  clang -O2 -ffp-contract=fast
whole  clang -O3 -ffast-math -fno-finite-math-only
whole  clang -O2 -march=native -ffast-math -fno-finite-math-only
whole  clang -O2 -march=native -flto=thin -fuse-ld=lld -Wno-unused-command-line-argument
whole  clang -O2 -freciprocal-math -fapprox-func -mrecip=all -fno-honor-infinities
whole  clang -Os -fdenormal-fp-math=preserve-sign -fno-signed-zeros -fassociative-math
TABLE
}

outcomes=
try() { # compiler, flags
    # shellcheck disable=SC2086
    if ! make_in "$host/library" CC="$1" CFLAGS="$2" EXACT= "$host/library/libsward.a" >"$host/log" 2>&1; then
        grep -Eq 'error.*"sward (needs|would|hashes)' "$host/log" || differs "$1 $2: $(cat "$host/log")"
        outcome=refused
    elif link_command_line "$1" "$host/library/libsward.a" $2 &&
        ! "$host/command_line" check fixtures/courtyard.json >"$host/log" 2>&1; then
        grep -q 'because the compiler .*; compile it with' "$host/log" || differs "$1 $2: $(cat "$host/log")"
        outcome="fails its self-check"
    else
        verify_back_ends "$1 $2" 20 "$host/command_line"
        outcome="same bits"
    fi
    [ "$outcome" = "same bits" ] || echo "$outcome: $1 $2"
    outcomes="$outcomes $outcome"
    checked=$((checked + 1))
}

matrix >"$host/matrix"
while read -r when compiler flags <&3; do
    if [ "$when" = always ] || [ -n "$every_row" ]; then try "$compiler" "$flags"; fi
done 3<"$host/matrix"

for outcome in refused "fails its self-check" "same bits"; do
    case $outcomes in *"$outcome"*) ;; *) differs "no build had the outcome \"$outcome\"" ;; esac
done
echo "$checked passed, 0 failed"
