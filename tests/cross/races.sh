#!/bin/sh
# races.sh BUILD: runs all that has threads, in a build with ThreadSanitizer.
set -eu
build=$1

# Its runtime cannot cope with the widest address randomisation of newer kernels.
steady() {
    if setarch "$(uname -m)" -R true 2>/dev/null; then setarch "$(uname -m)" -R "$@"; else "$@"; fi
}

export TSAN_OPTIONS=halt_on_error=1
steady "$build/tests/world/test_threads"
steady "$build/sward" verify fixtures/storm.json fixtures/valley.json --frames 20 --jobs 2 --threads 3
rm -rf "$build/batch"
steady "$build/sward" batch fixtures/siege.json --seeds 1..4 --sweep wind.speed=2,9 --frames 5 --jobs 4 --out "$build/batch"
