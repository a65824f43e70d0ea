# shellcheck shell=bash
# The command line, and the choices that one run leaves for the next.

CHOICES=/etc/doigt/choices

action=install dry_run=no purge=no new_password=no
amplifier='' buttons='' voice='' hotspot='' hotspot_name='' country='' language=''

usage() {
    say "Turns a Raspberry Pi into a doigt table. Run it again to upgrade or to change a choice."
    echo
    echo "  sudo $0 [OPTION]..."
    echo
    option --amplifier "Play sound through a MAX98357A amplifier"
    option --buttons "Leave the screen's pins to the buttons of seat 8"
    option --voice "Add what is needed to hear spoken calls"
    option --hotspot "Give the table a Wi-Fi network of its own"
    option "--country FR" "The country whose Wi-Fi rules apply"
    option "--hotspot-name NAME" "Choose that network's name"
    option --new-password "Give that network a new password"
    option "--no-amplifier, --no-buttons, --no-voice, --no-hotspot" "Undo an earlier choice"
    option --dry-run "Show what would change, and change nothing"
    option --uninstall "Remove doigt, but keep games and settings"
    option --purge "With --uninstall, delete games and settings too"
}

option() {
    if ((${#1} > 20)); then printf '  %s\n%24s' "$1" ''; else printf '  %-22s' "$1"; fi
    say "$2"
}

read_options() {
    while (($#)); do
        case $1 in
        --country=* | --hotspot-name=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" ;;
        esac
        case $1 in
        --country | --hotspot-name)
            [[ -n ${2:-} && $2 != --* ]] || bad_input "%s needs a value. See --help." "$1"
            ;;
        esac
        case $1 in
        --amplifier) amplifier=yes ;;
        --no-amplifier) amplifier=no ;;
        --buttons) buttons=yes ;;
        --no-buttons) buttons=no ;;
        --voice) voice=yes ;;
        --no-voice) voice=no ;;
        --hotspot) hotspot=yes ;;
        --no-hotspot) hotspot=no ;;
        --hotspot-name) hotspot=yes hotspot_name=$2 && shift ;;
        --new-password) new_password=yes ;;
        --country) country=${2^^} && shift ;;
        --dry-run) dry_run=yes ;;
        --uninstall) action=uninstall ;;
        --card | --card-hotspot) action=${1#--} ;; # for the services of a ready card
        --purge) purge=yes ;;
        -h | --help) usage && exit ;;
        *) bad_input "Unknown option %s. See --help." "$1" ;;
        esac
        shift
    done
    [[ $purge == no || $action == uninstall ]] || bad_input "--purge goes with --uninstall."
    [[ $action == install || $amplifier$buttons$voice$hotspot$country$new_password == no ]] ||
        bad_input "--%s covers every part. Leave out the options that choose parts." "$action"
}

recalled() {
    value_in "$root$CHOICES" "$1"
}

recall_choices() {
    local part
    for part in amplifier buttons voice hotspot; do
        [[ -n ${!part} ]] || printf -v "$part" %s "$(recalled "$part")"
        [[ ${!part} == yes ]] || printf -v "$part" no
    done
}

remember_choices() {
    local name
    for name in amplifier buttons voice hotspot hotspot_name hotspot_password serial language; do
        printf '%s=%s\n' "$name" "${!name}"
    done >"$scratch/choices"
    put_file "$CHOICES" 600 "$scratch/choices"
}
