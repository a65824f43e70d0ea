# shellcheck shell=bash
# The buses: one marked block in config.txt. The rest of that file stays as it is.

BOOT_CONFIG=/boot/firmware/config.txt
MODULES=/etc/modules-load.d/doigt.conf
BLOCK_START="# doigt: start (the installer rewrites this block; put your own lines after it)"
BLOCK_END="# doigt: end"

check_boot_config() {
    if [[ ! -w $root$BOOT_CONFIG ]] || grep -qs overlayroot=tmpfs "$root$KERNEL_LINE"; then
        fail "%s is missing or the card is read-only, so nothing was changed. Turn off 'Overlay File System' in raspi-config, and restart." "$BOOT_CONFIG"
    fi
    local marks
    marks=$(sed -nE 's/^[[:space:]]*# doigt: (start|end).*/\1/p' "$root$BOOT_CONFIG" | xargs)
    [[ -z $marks || $marks == "start end" ]] ||
        fail "The doigt block in %s is damaged, so nothing was changed. Delete what is left of it, with its '# doigt:' lines." "$BOOT_CONFIG"
}

# Prints config.txt with BLOCK in place of the old block, or at the end if there was none.
with_block() {
    BLOCK=$1 LC_ALL=C awk '
        BEGIN { block = ENVIRON["BLOCK"] }
        /^[ \t]*# doigt: start/ { inside = found = 1; if (block) print block; next }
        /^[ \t]*# doigt: end/ { inside = 0; unfilter = filtered && !block; next }
        inside { next }
        # Lines after a removed block relied on its [all].
        unfilter { print "[all]"; unfilter = 0 }
        /^[ \t]*\[/ { filtered = tolower($0) !~ /\[all\]/ }
        { print }
        END { if (block && !found) print block }
    ' "$root$BOOT_CONFIG"
}

edit_boot_config() {
    with_block "$1" >"$scratch/config.txt"
    differs "$BOOT_CONFIG" "$scratch/config.txt" || return 0
    must_restart=yes
    put_file "$BOOT_CONFIG" "$(stat -c %a "$root$BOOT_CONFIG")" "$scratch/config.txt"
    [[ $dry_run == no ]] ||
        diff "$root$BOOT_CONFIG" "$scratch/config.txt" | sed -n 's/^>/    +/p; s/^</    -/p' || true
}

set_up_buses() {
    # Also on the boot partition, which any computer can read should the Pi no longer start.
    [[ -e $root$BOOT_CONFIG.before-doigt ]] || put_file "$BOOT_CONFIG.before-doigt" 755 "$root$BOOT_CONFIG"
    edit_boot_config "$(
        echo "$BLOCK_START"
        cat "$here/files/buses.txt"
        [[ $buttons == yes ]] || cat "$here/files/screen.txt"
        [[ $amplifier == no ]] || cat "$here/files/amplifier.txt"
        echo "$BLOCK_END"
    )"
    echo i2c-dev >"$scratch/modules"
    put_file "$MODULES" 644 "$scratch/modules"
}

restore_buses() {
    if grep -q '# doigt: start' "$root$BOOT_CONFIG"; then edit_boot_config ""; fi
    remove_file "$BOOT_CONFIG.before-doigt"
    remove_file "$MODULES"
}
