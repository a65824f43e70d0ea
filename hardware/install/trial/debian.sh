# shellcheck shell=bash
# The packages of the emulated machine's own system. This needs no administrator rights, and
# leaves the host's lists and packages alone.

DEBIAN_KEYS=/usr/share/keyrings/debian-archive-keyring.gpg

# As if nothing were installed, so that the result does not depend on what this machine has.
download_debs() { # FOLDER [APT'S OPTION OR PACKAGE]…
    mkdir -p "$1/partial" "$scratch/lists/partial"
    touch "$scratch/status"
    local apt=(
        apt-get -qq -o "Dir::State::status=$scratch/status" -o "Dir::State::Lists=$scratch/lists"
        -o "Dir::Cache=$scratch" -o "Dir::Cache::archives=$1" -o "APT::Sandbox::User=$(id -un)"
        -o Debug::NoLocking=1 -o Acquire::Languages=none "${foreign_apt_options[@]}"
    )
    "${apt[@]}" update || true
    "${apt[@]}" install --download-only --no-install-recommends "${@:2}" || return
    rm -rf "$1/partial" "$1/lock"
}

foreign_apt_options=()

# Makes download_debs serve a Pi that runs SUITE, in place of this machine.
aim_at_debian() { # SUITE
    echo "deb [signed-by=$DEBIAN_KEYS] ${DEBIAN_MIRROR:-http://deb.debian.org/debian} $1 main" \
        >"$scratch/debian.list"
    foreign_apt_options=(
        -o "Dir::Etc::SourceList=$scratch/debian.list" -o Dir::Etc::SourceParts=-
        -o APT::Architecture=arm64 -o APT::Architectures=arm64
    )
    # Without this machine's hooks, which would run on its own lists.
    printf '#clear %s;\n' APT::Update::Pre-Invoke APT::Update::Post-Invoke \
        APT::Update::Post-Invoke-Success >"$scratch/apt.conf"
    foreign_apt_options+=(-c "$scratch/apt.conf")
}
