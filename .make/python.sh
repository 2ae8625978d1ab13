#!/bin/sh
# Runs the Python that the system's packages install into, which need not be the first on the PATH.
if [ "$(uname)" = Linux ] && [ -x /usr/bin/python3 ]; then exec /usr/bin/python3 -B "$@"; fi
exec python3 -B "$@"
