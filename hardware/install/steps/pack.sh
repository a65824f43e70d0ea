# shellcheck shell=bash
# The part of `doigt workshop` that downloads. On any machine with apt, it fills a folder as
# --prepare does on a Pi.

pack_for_a_pi() { # FOLDER SUITE VOICE PYTHON_WITH_PIP_AND_UV
    action=pack suite=$2 voice=$3
    # Away from a Pi, pip's settings name no piwheels, and may name a proxy.
    [[ -e $root/etc/rpi-issue ]] || PIP_CONFIG_FILE=$own_pip_settings
    [[ -f $root$DEBIAN_KEYS ]] || fail "Debian's keys are missing. Run 'sudo apt install debian-archive-keyring'."
    scratch=$(mktemp -d)
    check_source
    aim_at_debian "$suite"
    gather_debs "$scratch/packed/debs"
    gather_wheels_for_a_pi "$4" "$scratch/packed/wheels" || could_not_fetch
    seal_offline_folder "$scratch/packed" "$voice"
    cp -r "$scratch/packed/." "$1"
}

gather_wheels_for_a_pi() { # PYTHON FOLDER
    local version=3.13 glibc=41 platforms=(--platform manylinux2014_aarch64) minor
    [[ $suite == trixie ]] || version=3.11 glibc=36
    for ((minor = 17; minor <= glibc; minor++)); do platforms+=(--platform "manylinux_2_${minor}_aarch64"); done
    # pip alone would choose the packages by this machine's Python.
    local list=(
        "$1" -m uv pip compile --quiet --no-config --no-cache --system-certs --python "$1"
        --python-version "$version" --python-platform aarch64-manylinux_2_36 --only-binary :all:
    )
    copy_source
    "$1" -m pip wheel --quiet --no-deps --wheel-dir "$2" "$scratch/source" || return
    "${list[@]}" --no-emit-package doigt - <<<"$(echo "$2"/doigt-*.whl)[$(extras "$voice")]" \
        >"$scratch/wanted" || return
    "${list[@]}" --no-deps "$here/files/gpio.txt" >>"$scratch/wanted" || return
    "$1" -m pip download --quiet --quiet --no-deps --only-binary :all: --python-version "$version" \
        "${platforms[@]}" --dest "$2" -r "$scratch/wanted"
}
