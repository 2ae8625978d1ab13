# Functions for checking a build of the library on this machine, in a folder outside the checkout.
# Source it after common.sh.
# shellcheck shell=sh disable=SC2154
host=$(mktemp -d)
trap 'rm -rf "$host"' EXIT
cp docs/examples/scene.c "$host"

back_ends=
for simd in scalar sse2 avx2 neon; do
    echo '{}' | "$build/sward" check - --quiet --simd $simd 2>/dev/null && back_ends="$back_ends $simd"
done
case $back_ends in
*scalar*) ;;
*) echo "$build/sward does not run even with --simd scalar" && exit 1 ;;
esac

# Checks that a build of docs/examples/scene.c prints the hash that the usual build gives.
verify_host() { # program
    hash=$("$1" fixtures/outpost.json)
    "$build/sward" run fixtures/outpost.json --json | grep -q "\"hash\": *\"$hash\"" || differs "$1 printed $hash"
    checked=$((checked + 1))
}

# Links the usual build's command line with another build of the library, as $host/command_line.
link_command_line() { # compiler, library, flags...
    linker=$1
    shift
    # shellcheck disable=SC2046
    $linker $(find cli -name '*.c' | sed "s|\(.*\)\.c|$build/obj/\1.o|") "$@" -lpng -lcjson -lm -pthread \
        -o "$host/command_line"
}

# Each build pairs the back ends with different thread counts, in rotation.
turn=0
verify_back_ends() { # name, frames, program
    turn=$((turn + 1))
    pick=$turn
    for simd in $back_ends; do
        pick=$((pick % 3 + 1))
        verify_fixtures "$2" "--simd $simd --threads $(echo 1 2 5 | cut -d' ' -f$pick)" "$3"
    done
    verify_meshes "$3"
    echo "same bits: $1"
}
