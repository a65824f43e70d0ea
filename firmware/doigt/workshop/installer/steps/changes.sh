# shellcheck shell=bash
# Every change to the Pi is announced here, which is what makes dry runs and backups complete.

changed=no
must_restart=no
backups=/var/backups/doigt/$(date +%Y%m%d-%H%M%S)-$$

open_scratch() {
    rm -rf "$root"/var/tmp/doigt-install.* # left by a power cut
    # Not /tmp: Trixie keeps it in memory, and a Zero 2 W has little.
    scratch=$(mktemp -d "$root/var/tmp/doigt-install.XXXXXX")
}

tidy_up() {
    local code=$?
    rm -rf ${scratch:+"$scratch"} ${unfinished:+"$unfinished"}
    "$at_exit" "$code"
}
scratch='' unfinished='' at_exit=true
trap tidy_up EXIT

# Announces a change, and succeeds if it is really to be made.
change() {
    changed=yes
    printf -- '- '
    say "$@"
    [[ $dry_run == no ]]
}

back_up() {
    [[ -f $root$1 ]] || return 0
    (umask 077 && mkdir -p "$root$backups${1%/*}")
    cp -p "$root$1" "$root$backups$1"
}

differs() { # PATH NEW
    ! cmp -s "$root$1" "$2"
}

put_file() { # PATH MODE NEW
    differs "$1" "$3" || return 0
    change "Write %s" "$1" || return 0
    back_up "$1"
    mkdir -p "$root${1%/*}"
    # Renamed into place, so that a power cut leaves the old file or the new one.
    install -m "$2" "$3" "$root$1~"
    sync "$root$1~"
    mv "$root$1~" "$root$1"
    sync --file-system "$root$1"
}

remove_file() {
    [[ -e $root$1 ]] || return 0
    change "Remove %s" "$1" || return 0
    back_up "$1"
    rm "$root$1"
}

remove_folder() {
    [[ -e $root$1 ]] || return 0
    change "Remove %s" "$1" || return 0
    rm -rf "$root${1:?}"
}

# Prints KEY's value from a file of KEY=VALUE lines, which is read and never run.
value_in() { # FILE KEY
    [[ -f $1 ]] || return 0
    sed -n "s/\r\$//; s/^$2=//p" "$1" | tail -n 1
}
