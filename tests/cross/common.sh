# Functions that the scripts in this folder share. They set `build` before they source this file.
# shellcheck shell=sh disable=SC2154
jobs=$(getconf _NPROCESSORS_ONLN)
checked=0

differs() {
    echo "differs: $*"
    exit 1
}

make_in() { # folder, variable=value...
    folder=$1
    shift
    make -s -j"$jobs" BUILD="$folder" "$@"
}

# Verifies the golden traces. To save time, a slow build runs only that many frames of a scene with many
# plants or bodies, and 30 times as many of any other.
verify_fixtures() { # frames of a heavy scene or "all", options, command...
    frames=$1 options=$2
    shift 2
    for trace in fixtures/*.trace; do
        limit=
        if [ "$frames" != all ] && [ -z "${WHOLE:-}" ]; then
            limit="--frames $((frames * 30))"
            grep -Eq '^end .* (plants=([0-9]{6}|[5-9][0-9]{4})|bodies=[0-9]{3})' "$trace" && limit="--frames $frames"
            [ "${limit#* }" -lt "$(sed -n 's/^end frames=\([0-9]*\).*/\1/p' "$trace")" ] || limit=
        fi
        # shellcheck disable=SC2086
        "$@" verify "${trace%.trace}.json" --quiet $options $limit || differs "$* $options"
        checked=$((checked + 1))
    done
}

verify_meshes() { # command...
    [ -e "$build/meshes.sums" ] || sh tests/cross/meshes.sh "$build/meshes" "$build/sward" >"$build/meshes.sums"
    sh tests/cross/meshes.sh "$build/meshes" "$@" | diff "$build/meshes.sums" - || differs "$*, in its meshes"
    checked=$((checked + 1))
}

make_in "$build"
rm -f "$build/meshes.sums"
