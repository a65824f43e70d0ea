# shellcheck shell=bash
# Inside an emulated machine: its second simulated radio plays a phone.

phone() {
    ip netns exec phone "$@"
}

phone_joins() { # NAME PASSWORD
    ip netns add phone
    iw phy phy1 set netns name phone
    wpa_passphrase "$1" "$2" >/run/phone.conf
    phone wpa_supplicant -B -i wlan1 -c /run/phone.conf >/dev/null
    local lease
    lease=$(phone busybox udhcpc -i wlan1 -q -n -t 60 -s /bin/true 2>&1 | grep -oP 'lease of \K10\.42\.0\.\d+')
    phone ip address add "$lease/24" dev wlan1
}
