# shellcheck shell=bash
# English and French. A message is a printf format; french.tsv holds its translation.

declare -A french

speak() { # LANGUAGE
    local english translation
    french=()
    [[ $1 == fr* ]] || return 0
    while IFS=$'\t' read -r english translation; do
        french[$english]=$translation
    done <"$here/steps/french.tsv"
}
speak "${LANGUAGE:-${LC_ALL:-${LC_MESSAGES:-${LANG:-}}}}"

say() {
    # shellcheck disable=SC2059 # the format is ours; what users typed comes as arguments
    printf -- "${french[$1]:-$1}\n" "${@:2}"
}

fail() {
    say "$@" >&2
    exit 1
}

bad_input() {
    say "$@" >&2
    exit 2
}

interrupted() {
    [[ $BASHPID == "$$" ]] || exit 1
    fail "This failed: %s\nStored games are untouched. Fix the error above and run the installer again." "$1"
}
trap 'interrupted "$BASH_COMMAND"' ERR
