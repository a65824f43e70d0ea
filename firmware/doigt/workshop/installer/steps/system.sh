# shellcheck shell=bash
# Is this a system that the installer knows? Nothing here changes anything.

board_fact() {
    local file=$root/sys/firmware/devicetree/base/$1
    [[ ! -r $file ]] || tr -d '\0' <"$file"
}

check_system() {
    local model known='^Raspberry Pi (Zero 2|(Compute Module )?[345])'
    model=$(board_fact model)
    [[ $model == "Raspberry Pi"* ]] ||
        fail "This is not a Raspberry Pi, so nothing was changed. To play on this computer, run 'pip install .' and 'doigt play'."
    [[ $model =~ $known ]] ||
        fail "A %s cannot run the table, so nothing was changed. Use a Zero 2 W, 3, 4 or 5." "$model"

    suite=$(value_in "$root/etc/os-release" VERSION_CODENAME | tr -d '"')
    [[ -f $root/etc/rpi-issue && $suite =~ ^(bookworm|trixie)$ &&
        $(dpkg --print-architecture) == arm64 ]] ||
        fail "This is not 64-bit Raspberry Pi OS Bookworm or Trixie, so nothing was changed. Write 'Raspberry Pi OS Lite (64-bit)' to the card with Raspberry Pi Imager."

    [[ $(id -u) == 0 ]] || fail "The installer needs administrator rights. Run it again with 'sudo' in front."

    exec 9<"$root/var/tmp"
    flock --nonblock 9 || fail "Another installer is running. Wait for it to finish."
}

check_room() {
    local free needed=400
    [[ $voice == no ]] || needed=700
    release_is_current && return 0
    free=$(df --output=avail --block-size=1M "$root/var/tmp" | tail -n 1)
    ((free >= needed)) ||
        fail "The card has %d MB free and doigt needs %d, so nothing was changed. Make room or use a larger card." "$free" "$needed"
}

systemd_is_running() {
    [[ -d $root/run/systemd/system ]]
}
