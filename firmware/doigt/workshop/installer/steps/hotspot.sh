# shellcheck shell=bash
# The table's own Wi-Fi network. It starts at the next boot: starting it now would cut off a
# builder who came in over Wi-Fi.

PROFILE=/etc/NetworkManager/system-connections/doigt.nmconnection
NAMES=/etc/NetworkManager/dnsmasq-shared.d/doigt.conf
PROBE_UNIT=/etc/systemd/system/doigt-probes
KERNEL_LINE=/boot/firmware/cmdline.txt

current_country() {
    [[ -f $root$KERNEL_LINE ]] || return 0
    sed -nE 's/.*cfg80211\.ieee80211_regdom=([A-Z]{2}).*/\1/p' "$root$KERNEL_LINE"
}

is_country() {
    local countries=$root/usr/share/zoneinfo/iso3166.tab
    [[ $1 =~ ^[A-Z]{2}$ ]] && { [[ ! -f $countries ]] || grep -q "^$1" "$countries"; }
}

check_hotspot() {
    serial=$(board_fact serial-number)
    hotspot_password=
    # A card copied from another table must not bring that table's name and password.
    if [[ $(recalled serial) == "$serial" ]]; then
        hotspot_name=${hotspot_name:-$(recalled hotspot_name)}
        [[ $new_password == yes ]] || hotspot_password=$(recalled hotspot_password)
    fi
    if [[ $hotspot == no ]]; then
        [[ -z $country && $new_password == no ]] ||
            bad_input "--country and --new-password go with --hotspot."
        return 0
    fi

    local fingerprint channels=(1 6 11)
    fingerprint=$(sha256sum <<<"${serial:-$(<"$root/etc/machine-id")}")
    # Ten tables in one room should not all shout on one channel.
    channel=${channels[16#${fingerprint:0:6} % 3]}
    hotspot_name=${hotspot_name:-doigt-${fingerprint:0:6}}
    hotspot_password=${card_password:-${hotspot_password:-$(random_password)}}
    local unusable='[[:cntrl:];\]|^ | $'
    [[ ! $hotspot_name =~ $unusable && $(printf %s "$hotspot_name" | wc -c) -le 32 ]] ||
        bad_input "A Wi-Fi name takes at most 32 bytes, with no semicolon, backslash or space at either end. Choose another."

    country=${country:-$(current_country)}
    is_country "$country" ||
        bad_input "The hotspot needs your country's two-letter code, such as --country FR, --country GB or --country US."
    [[ -e $root/sys/class/net/wlan0 ]] ||
        fail "This Pi shows no Wi-Fi, so nothing was changed. Remove 'dtoverlay=disable-wifi' from config.txt and restart, or use --no-hotspot."
}

random_password() {
    # Easy to read out and to type on a phone: no capitals, no 0, o, 1, i or l.
    head -c 2048 /dev/urandom | LC_ALL=C tr -dc 'a-hjkmnp-z2-9' | sed -E 's/(.{4})(.{4})(.{4}).*/\1-\2-\3/'
}

set_up_hotspot() {
    if [[ $hotspot == no ]]; then
        remove_hotspot
        return
    fi
    cat >"$scratch/profile" <<PROFILE
[connection]
id=doigt
uuid=5d0167e2-8a4c-4f6b-9d3e-7c1b2a90f4d6
type=wifi
interface-name=wlan0
autoconnect-priority=100
autoconnect-retries=0

[wifi]
mode=ap
ssid=$hotspot_name
band=bg
channel=$channel

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
# Protected management frames keep some phones off a Pi's radio; 1 turns them off.
pmf=1
psk=$hotspot_password

[ipv4]
method=shared
address1=10.42.0.1/24

[ipv6]
method=disabled
PROFILE
    # Setting the country is also what switches the radio on, so a new hotspot always does it.
    if [[ $country != "$(current_country)" || ! -e $root$PROFILE ]]; then
        must_restart=yes
        if change "Set the Wi-Fi country to %s" "$country"; then
            back_up "$KERNEL_LINE"
            raspi-config nonint do_wifi_country "$country"
            sync
        fi
    fi
    if differs "$PROFILE" "$scratch/profile"; then must_restart=yes; fi
    put_file "$PROFILE" 600 "$scratch/profile"
    put_file "$NAMES" 644 "$here/files/names.conf"
    put_file "$PROBE_UNIT.service" 644 "$here/files/doigt-probes.service"
    put_file "$PROBE_UNIT.socket" 644 "$here/files/doigt-probes.socket"
    if [[ ! -L $root/etc/systemd/system/multi-user.target.wants/doigt-probes.socket ]] &&
        change "Answer the phones that ask whether this network works"; then
        systemctl --quiet enable doigt-probes.socket
    fi
}

remove_hotspot() {
    [[ ! -e $root$PROFILE ]] || must_restart=yes
    remove_file "$PROFILE"
    remove_file "$NAMES"
    if [[ -e $root$PROBE_UNIT.socket && $dry_run == no ]]; then systemctl --quiet disable doigt-probes.socket; fi
    remove_file "$PROBE_UNIT.socket"
    remove_file "$PROBE_UNIT.service"
}

describe_hotspot() {
    [[ $hotspot == yes ]] || return 0
    echo
    say "Write this on the table. The Pi uses this network and joins no other Wi-Fi."
    say "  Wi-Fi:     %s\n  Password:  %s\n  Page:      %s" "$hotspot_name" "$hotspot_password" http://10.42.0.1:8080
    echo
}
