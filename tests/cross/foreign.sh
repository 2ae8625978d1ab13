# Functions that build sward for another machine, and try it there. A script sets `build` before it
# sources this file.
# shellcheck shell=sh disable=SC2154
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
