# shellcheck shell=bash
# A folder with this installer and every package, for a room with no internet. It may be on a FAT
# stick: no links, no execute bits, plain file names.

is_offline_folder() {
    [[ -e $here/prepared || -e $here/wheels ]]
}

check_offline_folder() {
    (cd "$here" && sha256sum --check --quiet SHA256SUMS) ||
        fail "This folder is incomplete or damaged, so nothing was changed. Copy it again, and eject the stick or card before pulling it out."
    local made_for
    made_for=$(value_in "$here/prepared" suite)
    [[ $made_for == "$suite" ]] ||
        fail "This folder was prepared for %s and this Pi runs %s, so nothing was changed. Prepare one for the same system." "$made_for" "$suite"
}

# Makes the folder apt's only source, for this run alone: apt then takes just what this Pi lacks.
offer_offline_packages() {
    mkdir -p "$scratch/lists/partial"
    ln -s "$here/debs" "$scratch/debs"
    echo "deb [trusted=yes] file:$scratch/debs ./" >"$scratch/sources.list"
    offline_apt_options=(
        -o "Dir::Etc::SourceList=$scratch/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$scratch/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
        -o APT::Sandbox::User=root -o Acquire::Languages=none
    )
}

prepare_offline_folder() {
    local target
    target=$(realpath -m -- "$offline_target")
    is_offline_folder && bad_input "Run --prepare from a copy of the project, not from a prepared folder."
    check_source
    [[ ! -e $target || -f $target/prepared || (-d $target && -z $(ls -A "$target")) ]] ||
        bad_input "%s already holds something else. Name a new or empty folder." "$target"
    install_missing python3-venv
    if ! change "Download every package into %s (this takes several minutes)" "$target"; then
        conclude
        return
    fi

    local folder=$scratch/offline name
    mkdir "$folder"
    gather_debs "$folder/debs"
    python3 -m venv "$scratch/venv"
    gather_wheels "$scratch/venv/bin/python" "$folder/wheels" "$(extras yes)"
    seal_offline_folder "$folder" yes

    mkdir -p "$target"
    cp "$folder/prepared" "$target" # first, so that an interrupted copy can be redone
    for name in steps files debs wheels; do rm -rf "${target:?}/$name"; done
    cp -r "$folder/." "$target"
    sync --file-system "$target"
    say "Ready. On each Pi with %s, run: sudo bash %q" "$suite" "$target/install.sh"
}

seal_offline_folder() { # FOLDER VOICE
    cp -r "$here/install.sh" "$here/steps" "$here/files" "$1"
    printf 'suite=%s\nsource=%s\nvoice=%s\n' "$suite" "$source_id" "$2" >"$1/prepared"
    (cd "$1" && find . -type f -print0 | xargs -0 sha256sum) >"$scratch/sums"
    mv "$scratch/sums" "$1/SHA256SUMS"
}

gather_debs() {
    local deb
    download_debs "$1" "${PACKAGES[@]}" "${HOTSPOT_PACKAGES[@]}" || could_not_fetch
    for deb in "$1"/*%3a*; do
        [[ ! -e $deb ]] || mv "$deb" "$1/$(basename "$deb" | sed 's/%3a/-/')"
    done
    for deb in "$1"/*.deb; do
        dpkg-deb --field "$deb"
        printf 'Filename: ./%s\nSize: %s\nSHA256: %s\n\n' \
            "${deb##*/}" "$(stat -c %s "$deb")" "$(sha256sum <"$deb" | cut -d ' ' -f 1)"
    done >"$1/Packages"
}
