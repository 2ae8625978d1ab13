#!/bin/sh
# man.sh SWARD: prints the manual page, made from the program's own help.
set -eu
sward=$1
escaped() { sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\\&&/"; }

cat <<PAGE
.TH SWARD 1 "" "$("$sward" --version)"
.SH NAME
sward \\- a deterministic simulation of a game world's living environment
.SH SYNOPSIS
.B sward
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
Runs scenes of wind, plants, fire, land and bodies, with the same bits on every machine.
A SCENE is a JSON file, or \\- for standard input.
Results go to standard output, and messages to standard error.
.SH COMMANDS
PAGE
for command in $("$sward" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); do
    "$sward" "$command" --help | escaped | awk '
        NR == 1 { sub(/^Usage: /, ""); print ".SS " $0; next }
        /^  \\-/ { split(substr($0, 3), part, /  +/); print ".TP\n.B " part[1]; $0 = part[2] }
        { sub(/^ +/, "") }
        $0 != ""'
done
cat <<'PAGE'
.SH EXIT STATUS
0 for success, 1 for a mismatch or a failed expectation, 2 for bad input or usage,
3 for a failure of disk or memory, and 130 if interrupted.
.SH FILES
.I share/sward/scene.schema.json
has every key of a scene, with its range and default.
PAGE
