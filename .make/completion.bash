# Bash completion for sward. Commands, options and their words are read from its own help.
# shellcheck shell=bash

_sward() {
    local sward=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local choices=
    if ((COMP_CWORD == 1)); then
        choices=$("$sward" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$("$sward" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-[-a-z]*\).*/\1/p')
    elif [[ $before =~ ^--[-a-z]+$ ]]; then
        choices=$("$sward" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n "s/^  $before \([a-z][-a-z0-9|,]*\).*/\1/p" | tr '|,' '  ')
    elif [[ $before == plant ]]; then
        choices='flower vine bamboo grass tree conifer'
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# With no choices, it falls back to the names of files.
complete -o default -F _sward sward
