#!/bin/sh
# races.sh BUILD: runs everything that uses threads, in a build with ThreadSanitizer.
set -eu
build=$1

# ThreadSanitizer cannot cope with the widest address randomisation of newer kernels.
without_aslr() {
    if setarch "$(uname -m)" -R true 2>/dev/null; then setarch "$(uname -m)" -R "$@"; else "$@"; fi
}

export TSAN_OPTIONS=halt_on_error=1
without_aslr "$build/tests/world/test_threads"
without_aslr "$build/sward" verify fixtures/storm.json fixtures/valley.json --frames 20 --jobs 2 --threads 3
without_aslr "$build/sward" verify fixtures/steppe.json --frames 60 --threads 3
rm -rf "$build/batch"
without_aslr "$build/sward" batch fixtures/siege.json --seeds 1..4 --sweep wind.speed=2,9 --frames 5 --jobs 4 --out "$build/batch"
