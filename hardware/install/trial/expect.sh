# shellcheck shell=bash
# Shared by the trial's two halves, outside and inside the emulated machine.

expect() { # WHAT COMMAND…
    if "${@:2}"; then
        echo "ok     $1 (at ${SECONDS}s)"
    else
        echo "NOT OK $1"
        exit 1
    fi
}

not() {
    ! "$@"
}

# Succeeds if the command does, and its output matches.
prints() { # PATTERN COMMAND…
    local output
    output=$("${@:2}" 2>&1) && grep -Eq -- "$1" <<<"$output" && return 0
    echo "$output"
    return 1
}

exits() { # CODE COMMAND…
    local code=0
    "${@:2}" || code=$?
    ((code == $1))
}

soon() {
    local limit=$((SECONDS + 300))
    until "$@" >/dev/null; do
        ((SECONDS < limit)) || return 1
        sleep 2
    done
}
