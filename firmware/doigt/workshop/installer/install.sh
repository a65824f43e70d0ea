#!/bin/bash
# Turns a Raspberry Pi into a doigt table. docs/install.md is the manual.
set -Eeuo pipefail
umask 022

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
project=$here/../../../..
root=${DOIGT_INSTALL_ROOT:-} # tests point this at a stand-in for /

# shellcheck source=steps/messages.sh
. "$here/steps/messages.sh"
# shellcheck source=steps/changes.sh
. "$here/steps/changes.sh"
# shellcheck source=steps/options.sh
. "$here/steps/options.sh"
# shellcheck source=steps/system.sh
. "$here/steps/system.sh"
# shellcheck source=steps/software.sh
. "$here/steps/software.sh"
# shellcheck source=steps/offline.sh
. "$here/steps/offline.sh"
# shellcheck source=steps/buses.sh
. "$here/steps/buses.sh"
# shellcheck source=steps/hotspot.sh
. "$here/steps/hotspot.sh"
# shellcheck source=steps/service.sh
. "$here/steps/service.sh"
# shellcheck source=steps/card.sh
. "$here/steps/card.sh"

install_table() {
    recall_choices
    check_source
    check_voice
    check_boot_config
    check_hotspot
    check_room

    # Downloads come first: if they fail, the table is as it was.
    install_debian_packages
    install_release
    set_up_table
    start_service

    conclude
    [[ $dry_run == no ]] || return 0
    describe_hotspot
    if [[ $must_restart == yes || ! -e $root/dev/i2c-1 ]]; then
        say "Next: restart with 'sudo reboot', then check the wiring with 'doigt doctor'."
    else
        say "The table starts by itself at power-on. Check the wiring with 'doigt doctor'."
    fi
}

set_up_table() {
    set_up_buses
    set_up_service
    set_up_hotspot
    remember_choices
    drop_old_releases
}

uninstall_table() {
    check_boot_config
    remove_card_service
    remove_service
    remove_hotspot
    restore_buses
    remove_file "$CHOICES"
    remove_folder /etc/doigt
    remove_folder "$PREFIX"
    [[ $purge == no ]] || purge_games

    conclude
    [[ $dry_run == no ]] || return 0
    [[ ! -d $root$STATE ]] || say "Games and settings are kept in %s." "$STATE"
    [[ $must_restart == no ]] || say "Next: restart with 'sudo reboot'."
}

conclude() {
    if [[ $dry_run == yes ]]; then
        say "Dry run: nothing was changed."
    elif [[ $changed == no ]]; then
        say "Nothing needed changing."
    fi
    [[ ! -d $root$backups ]] || say "Copies of the edited files are in %s." "$backups"
}

read_options "$@"
if [[ $action == card-hotspot ]]; then
    log_hotspot_state
    exit
fi
if [[ $action == card ]]; then
    card_has_changed || exit 0
    open_card_log
fi
check_system
open_scratch
case $action in
install) install_table ;;
uninstall) uninstall_table ;;
card) install_card ;;
esac
