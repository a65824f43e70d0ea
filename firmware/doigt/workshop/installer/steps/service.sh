# shellcheck shell=bash
# The account, the service that it runs at boot, and the `doigt` command.

ACCOUNT=_doigt # not plain doigt, which builders pick as their own login
STATE=/var/lib/doigt
UNIT=/etc/systemd/system/doigt.service
UNIT_LINK=/etc/systemd/system/multi-user.target.wants/doigt.service
POWER_RULE=/etc/polkit-1/rules.d/50-doigt.rules
COMMAND=/usr/local/bin/doigt
ENVIRONMENT=/etc/doigt/environment
DEVICE_GROUPS=(gpio i2c spi audio)

set_up_service() {
    set_up_account
    link_model
    service_environment >"$scratch/environment"
    put_file "$ENVIRONMENT" 644 "$scratch/environment"
    put_file "$COMMAND" 755 "$here/files/doigt"
    put_file "$POWER_RULE" 644 "$here/files/doigt.rules"
    put_file "$UNIT" 644 "$here/files/doigt.service"
    if [[ ! -L $root$UNIT_LINK ]] && change "Start the table at every boot"; then
        systemctl --quiet enable doigt.service
    fi
}

# From this the set-up page knows which kits can work, and whether anyone can log in.
service_environment() {
    local buses=()
    [[ $buttons == yes ]] || buses+=(screen)
    [[ $amplifier == no ]] || buses+=(amplifier)
    cat "$here/files/environment"
    (IFS=, && echo "DOIGT_BUSES=${buses[*]}")
    [[ $amplifier == no ]] || echo ALSA_CARD=MAX98357A
    [[ $action != card ]] || echo DOIGT_READY_CARD=1
}

# doigt looks for the model in its own folder. One that the builder put there is left alone.
link_model() {
    if [[ $voice == no ]]; then
        unlink_model
    elif [[ ! -e $root$STATE/model && ! -L $root$STATE/model ]] && change "Write %s" "$STATE/model"; then
        ln -sT "$root$PREFIX/current/model" "$root$STATE/model"
    fi
}

unlink_model() {
    [[ $(readlink "$root$STATE/model" || true) == "$root$PREFIX/current/model" ]] || return 0
    if change "Remove %s" "$STATE/model"; then rm "$root$STATE/model"; fi
}

set_up_account() {
    local group
    if ! id "$ACCOUNT" &>/dev/null && change "Create the user %s" "$ACCOUNT"; then
        useradd --system --user-group --home-dir "$STATE" --no-create-home \
            --shell /usr/sbin/nologin "$ACCOUNT"
    fi
    for group in "${DEVICE_GROUPS[@]}"; do
        [[ " $(id -nG "$ACCOUNT" 2>/dev/null || true) " != *" $group "* ]] || continue
        change "Add %s to the group %s" "$ACCOUNT" "$group" || continue
        groupadd --force --system "$group"
        usermod --append --groups "$group" "$ACCOUNT"
    done
    if [[ ! -d $root$STATE ]] && change "Create %s for games and settings" "$STATE"; then
        mkdir -p "$root$STATE~"
        chown "$ACCOUNT:" "$root$STATE~"
        mv -T "$root$STATE~" "$root$STATE"
    fi
}

stop_service() {
    if systemd_is_running && [[ -e $root$UNIT ]]; then systemctl stop doigt.service; fi
}

start_service() {
    [[ $dry_run == no ]] && systemd_is_running || return 0
    [[ $changed == no ]] || systemctl daemon-reload
    # Until a restart brings the bus, the service could only beep about it.
    [[ -e $root/dev/i2c-1 ]] || return 0
    if [[ $changed == yes ]]; then
        systemctl --no-block restart doigt.service
    else
        systemctl --no-block start doigt.service
    fi
}

remove_service() {
    if [[ -e $root$UNIT ]] && change "Stop the table"; then
        stop_service
        systemctl --quiet disable doigt.service
    fi
    remove_file "$UNIT"
    remove_file "$POWER_RULE"
    remove_file "$COMMAND"
    remove_file "$ENVIRONMENT"
    unlink_model
    if [[ $dry_run == no ]] && systemd_is_running; then systemctl daemon-reload; fi
}

purge_games() {
    remove_folder "$STATE"
    if id "$ACCOUNT" &>/dev/null && change "Remove the user %s" "$ACCOUNT"; then userdel "$ACCOUNT"; fi
}
