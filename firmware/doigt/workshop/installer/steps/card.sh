# shellcheck shell=bash
# A ready card: this folder is on the boot partition, and nobody is watching. It runs at every
# boot, and has work to do until it has once finished with the card as it stands.

BOOTFS=/boot/firmware
CARD_LOG=$BOOTFS/doigt-log.txt
CARD_DONE=/etc/doigt/card
UNITS=/etc/systemd/system
HOTSPOT_CHECK=doigt-card-hotspot.service
HOTSPOT_PATIENCE=90 # seconds

card_fingerprint() {
    {
        cat "$here/SHA256SUMS" "$here/as-prepared.txt" 2>/dev/null || true
        find "$root$BOOTFS" -maxdepth 1 -type f -iregex '.*/doigt\(\.[a-z]+\)*' -exec sha256sum {} + | sort
    } | sha256sum
}

card_has_changed() {
    [[ ! -f $root$CARD_LOG || ! -f $root$CARD_DONE || $(<"$root$CARD_DONE") != "$(card_fingerprint)" ]]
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
    # With no login, deleting the log is how a builder asks for everything to be installed again.
    [[ -f $root$CARD_LOG ]] || rm -f "$root$CARD_DONE" "$root$PREFIX/current/release"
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
    put_file "$UNITS/$HOTSPOT_CHECK" 644 "$here/files/$HOTSPOT_CHECK"
    systemctl --quiet enable "$HOTSPOT_CHECK"
    describe_hotspot

    sync
    card_fingerprint >"$scratch/card"
    put_file "$CARD_DONE" 600 "$scratch/card"
    say "READY. The Pi restarts, and the table starts by itself from then on."
}

# Installing only writes the hotspot's settings. Whether the radio takes them shows at each boot.
log_hotspot_state() {
    [[ -f $root$PROFILE ]] || return 0
    card_has_changed && return 0 # the log must go on ending with what stopped the installation
    speak "$(recalled language)"
    if hotspot_comes_up; then
        local good
        good=$(say "WI-FI ON. The network %s came up." "$(recalled hotspot_name)")
        # Said once, so that an ordinary start does not write to the boot partition.
        [[ $(tail -n 1 "$root$CARD_LOG" 2>/dev/null || true) == *"$good"* ]] || copy_to_card_log <<<"$good"
        return
    fi
    {
        nmcli --terse radio all || true
        nmcli --terse --fields DEVICE,STATE device || true
        journalctl --boot --no-pager --output cat --lines 15 --unit NetworkManager --unit wpa_supplicant || true
        say "NO WI-FI. The network %s did not come up; the system's own words are above. Check the country in doigt.txt and the power supply, and switch on again." "$(recalled hotspot_name)"
    } 2>&1 | copy_to_card_log
}

hotspot_comes_up() {
    local second
    for ((second = 0; second < HOTSPOT_PATIENCE; second += 3)); do
        [[ $(LC_ALL=C nmcli --get-values GENERAL.STATE connection show doigt 2>/dev/null || true) != activated ]] || return 0
        sleep 3
    done
    return 1
}

# doigt itself reads doigt.txt, and stores what is its own: the language, the kit and the code.
read_card() {
    local found=$scratch/found
    say "Reading doigt.txt."
    setpriv --reuid "$ACCOUNT" --regid "$ACCOUNT" --init-groups --no-new-privs \
        env "DOIGT_HOME=$root$STATE" "$root$PREFIX/current/bin/python" -I -X utf8 \
        -m doigt.workshop.card_setup "$root$BOOTFS" >"$found"
    language=$(value_in "$found" language)
    speak "$language"
    hotspot_name=$(value_in "$found" name)
    card_password=$(value_in "$found" password)
    country=$(value_in "$found" country)
    amplifier=$(value_in "$found" amplifier)
    buttons=$(value_in "$found" buttons)
    if ! is_country "${country:-$(current_country)}" || [[ ! -e $root/sys/class/net/wlan0 ]]; then
        say "No Wi-Fi: the country is not known, or this Pi shows no radio. The table plays without it."
        hotspot=no country=
    fi
}

remove_card_service() {
    local unit
    for unit in doigt-card.service "$HOTSPOT_CHECK"; do
        if [[ -e $root$UNITS/$unit && $dry_run == no ]]; then systemctl --quiet disable "$unit"; fi
        remove_file "$UNITS/$unit"
    done
}
