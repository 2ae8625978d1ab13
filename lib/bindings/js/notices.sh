#!/bin/sh
# notices.sh CJSON_FOLDER: prints the licences of the code that is linked into sward.wasm, from its packages.
set -eu

notice() { # title, file
    printf '%s\n%s\n\n' "$1" "$(echo "$1" | sed 's/./=/g')"
    cat "$2"
    echo
}

copyright_of() { # a file of a Debian package
    echo "/usr/share/doc/$(dpkg-query --search "$(realpath "$1")" | sed 's/:.*//')/copyright"
}

notice cJSON "$1/LICENSE"
notice xxHash "$(copyright_of /usr/include/xxhash.h)"
notice wasi-libc "$(copyright_of /usr/include/wasm32-wasi/stdio.h)"
notice compiler-rt "$(copyright_of "$(clang --target=wasm32-wasi -print-libgcc-file-name)")"
