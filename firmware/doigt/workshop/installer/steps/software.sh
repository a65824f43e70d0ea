# shellcheck shell=bash
# Debian's packages, and doigt in a virtual environment. Each version gets an environment of its
# own, and `current` moves only once that one works, so a failed upgrade leaves a playing table.

PREFIX=/opt/doigt
mapfile -t PACKAGES <"$here/files/packages.txt"
mapfile -t HOTSPOT_PACKAGES <"$here/files/hotspot-packages.txt"
SOURCES=(setup.cfg pyproject.toml README.md firmware sim)
details=1 # where apt's many lines go

# Raspberry Pi OS points pip at piwheels, whose builds are not those of the lock.
export PIP_CONFIG_FILE=/dev/null PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_CACHE_DIR=1
export DEBIAN_FRONTEND=noninteractive

check_source() {
    if is_offline_folder; then
        check_offline_folder
        source_id=$(value_in "$here/prepared" source)
        return
    fi
    local name
    for name in "${SOURCES[@]}"; do
        [[ -e $project/$name ]] ||
            fail "%s is missing, so nothing was changed. Run the installer from a whole copy of the project." "$name"
    done
    source_id=$(cd "$project" && source_files | xargs -0 sha256sum | sha256sum | cut -c -16)
}

source_files() {
    (cd "$project" && find "${SOURCES[@]}" -name __pycache__ -prune -o -type f -print0) |
        LC_ALL=C sort -z
}

install_debian_packages() {
    local wanted=("${PACKAGES[@]}")
    [[ $hotspot == no ]] || wanted+=("${HOTSPOT_PACKAGES[@]}")
    install_missing "${wanted[@]}"
}

install_missing() {
    local package unfinished_packages missing=() apt=(apt-get -q -o DPkg::Lock::Timeout=300)
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null || true) == installed ]] ||
            missing+=("$package")
    done
    unfinished_packages=$(dpkg --audit 2>&1 || true)$(ls "$root/var/lib/dpkg/updates" 2>/dev/null || true)
    [[ ${missing[*]}$unfinished_packages ]] || return 0
    [[ -z $unfinished_packages ]] || change "Finish the packages that were interrupted" || true
    [[ -z ${missing[*]} ]] || change "Install from Debian: %s" "${missing[*]}" || true
    [[ $dry_run == no ]] || return 0
    if is_offline_folder; then
        offer_offline_packages
        apt+=("${offline_apt_options[@]}")
    fi
    # An unreachable extra source is no reason to stop: the next line says what is really missing.
    "${apt[@]}" update >&"$details" || true
    apt+=(install --yes --no-install-recommends --no-remove)
    if [[ $unfinished_packages ]]; then
        dpkg --configure --pending >&"$details" 2>&1 || true # apt fetches what this still lacks
        "${apt[@]}" --fix-broken >&"$details" || could_not_fetch
    fi
    "${apt[@]}" "${missing[@]}" >&"$details" || could_not_fetch
}

could_not_fetch() {
    is_offline_folder &&
        fail "This folder's packages do not fit this card. Prepare it again, and write the card with the newest image."
    fail "The packages could not be fetched; see above. Check the internet connection and the date, or install from a folder made by 'doigt workshop'."
}

release_id() {
    echo "$source_id $suite voice=$voice"
}

release_works() {
    "$1/bin/python" -I -B -c 'import _lgpio, gpiod, importlib.metadata as m; m.version("rpi-lgpio")' &&
        "$1/bin/doigt" --help >/dev/null
}

release_is_current() {
    local current=$root$PREFIX/current
    if [[ -z ${is_current:-} ]]; then
        is_current=no
        if [[ -f $current/release && $(<"$current/release") == "$(release_id)" ]]; then
            if release_works "$current" 2>/dev/null; then is_current=yes; fi
        fi
    fi
    [[ $is_current == yes ]]
}

install_release() {
    release_is_current && return 0
    change "Install doigt in %s (this takes several minutes)" "$PREFIX" || return 0
    local release
    mkdir -p "$root$PREFIX/releases"
    release=$(mktemp -d "$root$PREFIX/releases/XXXXXX")
    unfinished=$release
    chmod 755 "$release"
    python3 -m venv "$release"
    install_wheels "$release"
    [[ $voice == no ]] || install_model "$release"
    release_works "$release" ||
        fail "The new version does not start, so it was not put in place. Please report the error above."

    release_id >"$release/release"
    sync --file-system "$release"
    stop_service
    ln -sfn "releases/${release##*/}" "$root$PREFIX/current~"
    unfinished=
    mv -T "$root$PREFIX/current~" "$root$PREFIX/current"
}

install_wheels() { # RELEASE
    local pip=(env "TMPDIR=$scratch" "$1/bin/python" -m pip --quiet install --no-deps)
    local locked=(--require-hashes -r "$here/lock/$suite.txt") own=doigt
    [[ $voice == no ]] || locked+=(-r "$here/lock/$suite-voice.txt")
    if is_offline_folder; then
        # pip splits a folder's name at spaces, and USB sticks are often called NO NAME.
        ln -s "$here/wheels" "$scratch/wheels"
        pip+=(--isolated --no-index --find-links "$scratch/wheels")
    else
        # Built from a copy, so that no build files land in the builder's checkout.
        own=$scratch/source
        mkdir "$own"
        source_files | tar -C "$project" --null -T - -cf - | tar -C "$own" -xf -
    fi
    "${pip[@]}" "${locked[@]}" || could_not_fetch
    "${pip[@]}" "$own" || could_not_fetch
}

# The model that hears calls belongs to the release, so it comes and goes with it.
install_model() { # RELEASE
    if is_offline_folder; then
        cp -r "$here/model" "$1"
    else
        # A good copy from the last release saves the download.
        [[ ! -d $root$PREFIX/current/model ]] || cp -r "$root$PREFIX/current/model" "$1"
        DOIGT_HOME=$1 "$1/bin/doigt" listen --fetch
    fi
    chmod -R a+rX "$1/model"
}

drop_old_releases() {
    local release
    [[ $dry_run == no ]] || return 0
    for release in "$root$PREFIX"/releases/*; do
        [[ $release -ef $root$PREFIX/current ]] || rm -rf "$release"
    done
}
