# shellcheck shell=bash
# A ready card: this folder is on the boot partition, and nobody is watching. It runs at every
# boot, and has work to do until it has once finished with the card as it stands.

BOOTFS=/boot/firmware
CARD_LOG=$BOOTFS/doigt-log.txt
CARD_DONE=/etc/doigt/card
CARD_UNIT=/etc/systemd/system/doigt-card.service

card_fingerprint() {
    {
        cat "$here/SHA256SUMS" "$here/as-prepared.txt" 2>/dev/null || true
        find "$root$BOOTFS" -maxdepth 1 -type f -iregex '.*/doigt\(\.[a-z]+\)*' -exec sha256sum {} + | sort
    } | sha256sum
}

card_has_changed() {
    [[ ! -f $root$CARD_DONE || $(<"$root$CARD_DONE") != "$(card_fingerprint)" ]]
}

# Each line is put on the card at once, so that the log is whole whenever the power goes.
copy_to_card_log() {
    local line
    [[ -s $root$CARD_LOG ]] || printf '\xef\xbb\xbf' >"$root$CARD_LOG" # tells Notepad that it is UTF-8
    while IFS= read -r line; do
        echo "$line"
        # A Pi with no network does not know the date.
        printf '%3d:%02d  %s\r\n' $((SECONDS / 60)) $((SECONDS % 60)) "$line" >>"$root$CARD_LOG" || continue
        sync --file-system "$root$CARD_LOG"
    done
}

open_card_log() {
    [[ ! -f $here/as-prepared.txt ]] || speak "$(sed -n 's/^language = //p' "$here/as-prepared.txt")"
    exec {details}>&1 > >(copy_to_card_log) 2>&1
    logger=$!
    at_exit=close_card_log
    green_light timer
    echo
    say "Setting this table up. If the power goes, it carries on at the next start."
}

close_card_log() { # EXIT_CODE
    if (($1)); then
        say "STOPPED. Mend what is said above, put the card back and switch on: it tries again."
        green_light heartbeat
    fi
    exec >&"$details" 2>&1
    wait "$logger"
    if (($1 == 0)); then systemctl --no-block reboot; fi
}

green_light() { # PATTERN
    { echo "$1" >"$root/sys/class/leds/ACT/trigger"; } 2>/dev/null || true
}

install_card() {
    check_source
    voice=$(value_in "$here/prepared" voice) hotspot=yes
    check_boot_config
    check_room
    install_debian_packages
    install_release
    set_up_account
    read_card
    check_hotspot
    set_up_table
    describe_hotspot

    sync
    card_fingerprint >"$scratch/card"
    put_file "$CARD_DONE" 600 "$scratch/card"
    say "READY. The Pi restarts, and the table starts by itself from then on."
}

# doigt itself reads doigt.txt, and stores what is its own: the language, the kit and the code.
read_card() {
    local found=$scratch/found
    say "Reading doigt.txt."
    setpriv --reuid "$ACCOUNT" --regid "$ACCOUNT" --init-groups --no-new-privs \
        env "DOIGT_HOME=$root$STATE" "$root$PREFIX/current/bin/python" -I -X utf8 \
        -m doigt.workshop.card_setup "$root$BOOTFS" >"$found"
    speak "$(value_in "$found" language)"
    hotspot_name=$(value_in "$found" name)
    card_password=$(value_in "$found" password)
    country=$(value_in "$found" country)
    amplifier=no buttons=no
    case $(value_in "$found" kit) in
    full | board) amplifier=yes ;;
    buttons) buttons=yes ;;
    esac
    if ! is_country "${country:-$(current_country)}" || [[ ! -e $root/sys/class/net/wlan0 ]]; then
        say "No Wi-Fi: the country is not known, or this Pi shows no radio. The table plays without it."
        hotspot=no country=
    fi
}

remove_card_service() {
    if [[ -e $root$CARD_UNIT && $dry_run == no ]]; then systemctl --quiet disable doigt-card.service; fi
    remove_file "$CARD_UNIT"
}
