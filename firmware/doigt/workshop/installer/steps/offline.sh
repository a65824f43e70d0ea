# shellcheck shell=bash
# A folder made by `doigt workshop`, with this installer and every package. It is on a card's boot
# partition or on a FAT stick: no links, no execute bits, plain file names.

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

check_voice() {
    is_offline_folder && [[ $voice == yes ]] || return 0
    [[ $(value_in "$here/prepared" voice) == yes ]] ||
        fail "This folder was prepared without --voice, so nothing was changed. Prepare it again with --voice, or add --no-voice."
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
