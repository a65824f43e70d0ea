# shellcheck shell=bash
# A whole emulated arm64 machine with no network, and the card that it starts from. The card is an
# ordinary file: nothing is mounted, and no arm64 program runs outside the machine.

BOOTFS_MB=512 # as on Raspberry Pi OS
# What boots, and what Raspberry Pi OS Lite has too. The card's folder must bring the rest.
LITE=(
    '?essential' apt mawk systemd-sysv udev dbus kmod passwd dosfstools e2fsprogs iproute2 tzdata
    python3-venv polkitd network-manager wpasupplicant dnsmasq-base iw busybox-static
)

# For the kernel's line. From the second row on, it only spares the emulator.
EMULATED=(
    console=ttyAMA0 quiet panic=-1 net.ifnames=0 systemd.getty_auto=no
    nokaslr norandmaps mitigations=off init_on_alloc=0 audit=0 apparmor=0 cryptomgr.notests
    systemd.default_device_timeout_sec=900 systemd.default_timeout_start_sec=900
    systemd.mask={ldconfig,systemd-hwdb-update,systemd-journal-catalog-update,e2scrub_reap,getty@tty1}.service
    systemd.mask={dev-hugepages,dev-mqueue,sys-kernel-debug,sys-kernel-tracing,sys-fs-fuse-connections}.mount
    systemd.mask={timers.target,modprobe@.service}
)

bootfs() { # MTOOL ARGUMENT…
    MTOOLS_SKIP_CHECK=1 "$1" -i "$card@@4M" "${@:2}"
}

# Leaves a package as `dpkg --unpack` would, without running its scripts.
unpack() { # DEB ROOT
    local name file info=$2/var/lib/dpkg/info
    name=$(dpkg-deb --field "$1" Package)
    [[ $(dpkg-deb --field "$1" Multi-Arch) != same ]] || name+=:arm64
    dpkg-deb --fsys-tarfile "$1" | tar -C "$2" --keep-directory-symlink --quoting-style=literal -xvf - |
        sed 's#^\./$#/.#; s#^\./#/#; s#/$##' >"$info/$name.list"
    dpkg-deb --control "$1" "$scratch/control"
    { cat "$scratch/control/control" && printf 'Status: install ok unpacked\n\n'; } >>"$2/var/lib/dpkg/status"
    rm "$scratch/control/control"
    for file in "$scratch"/control/*; do
        [[ ! -e $file ]] || mv "$file" "$info/$name.${file##*/}"
    done
}

unpack_debian() { # ROOT
    local deb name
    aim_at_debian "$suite"
    download_debs "$scratch/debs" "${LITE[@]}"
    mkdir -p "$1"/var/lib/dpkg/info "$1"/usr/{bin,sbin,lib}
    for name in bin sbin lib; do ln -s "usr/$name" "$1/$name"; done
    echo 1 >"$1/var/lib/dpkg/info/format"
    for deb in "$scratch"/debs/*.deb; do unpack "$deb" "$1"; done
    for name in passwd group; do cp "$1/usr/share/base-passwd/$name.master" "$1/etc/$name"; done
}

# Just enough of an initramfs to mount the card, and just the modules that the machine uses.
unpack_kernel() { # ROOT
    local kernel=$scratch/kernel initrd=$scratch/initrd version module
    download_debs "$scratch/kernel-debs" linux-image-arm64
    dpkg-deb -x "$(find "$scratch/kernel-debs" -name 'linux-image-[0-9]*')" "$kernel"
    [[ -e $kernel/lib ]] || ln -s usr/lib "$kernel/lib"
    version=$(ls "$kernel/lib/modules")
    cp "$kernel"/boot/vmlinuz* "$work/kernel"
    depmod -b "$kernel" "$version"
    modules() {
        modprobe -d "$kernel" -S "$version" --show-depends -a "$@" |
            awk '$1 == "insmod" && !seen[$2]++ { print $2 }'
    }
    for module in $(modules vfat nls_ascii nls_cp437 nls_utf8 mac80211_hwsim ccm ctr cmac gcm) \
        "$kernel/lib/modules/$version"/modules.{order,builtin*}; do
        install -D -m 644 "$module" "$1/${module#"$kernel"}"
    done
    depmod -b "$1" "$version"

    mkdir -p "$initrd"/{dev,root}
    cp "$1/bin/busybox" "$initrd/"
    {
        echo '#!/busybox sh'
        for module in $(modules virtio_pci virtio_blk crc32c_generic ext4); do
            xz -dcf "$module" >"$initrd/$(basename "$module" .xz)"
            echo "/busybox insmod /$(basename "$module" .xz)"
        done
        echo '/busybox mount -t devtmpfs dev /dev && /busybox mount -t ext4 /dev/vda2 /root'
        echo '/busybox mount --move /dev /root/dev'
        # shellcheck disable=SC2016 # the kernel hands it over from its command line
        echo 'exec /busybox switch_root /root "${start:-/sbin/init}"'
    } >"$initrd/init"
    chmod +x "$initrd/init"
    (cd "$initrd" && find . | cpio --quiet -o -H newc) >"$work/initrd"
}

dress_as_raspberry_pi_os() { # ROOT
    echo "Raspberry Pi reference" >"$1/etc/rpi-issue"
    echo raspberrypi >"$1/etc/hostname"
    echo "127.0.0.1 localhost raspberrypi" >"$1/etc/hosts"
    mkdir -p "$1"/boot/firmware "$1"/etc/{modules-load.d,systemd/system/multi-user.target.wants}
    echo "/dev/vda1 /boot/firmware vfat defaults 0 2" >"$1/etc/fstab"
    echo mac80211_hwsim >"$1/etc/modules-load.d/radios.conf"
    install "$here/raspi-config" "$1/usr/bin/"
    # Like the real wizard, it waits for a keyboard for ever.
    printf '[Service]\nType=oneshot\nExecStart=/bin/sleep infinity\n[Install]\nWantedBy=multi-user.target\n' \
        >"$1/usr/lib/systemd/system/userconfig.service"
    ln -s /usr/lib/systemd/system/userconfig.service "$1/etc/systemd/system/multi-user.target.wants/"
    # The checks come on the boot partition, and only for the last boot.
    cat >"$1/etc/systemd/system/trial.service" <<UNIT
[Unit]
ConditionPathExists=/boot/firmware/trial/checks
After=NetworkManager.service
[Service]
ExecStart=/boot/firmware/trial/checks
ExecStopPost=systemctl --no-block poweroff
StandardOutput=tty
TTYPath=/dev/console
UNIT
    ln -s ../trial.service "$1/etc/systemd/system/multi-user.target.wants/"
    install "$here/second-stage" "$1/"
}

build_stock_card() {
    local root=$scratch/root
    unpack_debian "$root"
    unpack_kernel "$root"
    dress_as_raspberry_pi_os "$root"
    rm -f "$card"
    truncate -s 3G "$card"
    printf '4MiB,%dMiB,c\n%dMiB,,L\n' "$BOOTFS_MB" $((4 + BOOTFS_MB)) | sfdisk --quiet "$card"
    mkfs.vfat -F 32 -s 4 -n bootfs --offset 8192 "$card" $((BOOTFS_MB * 1024)) &>/dev/null
    mke2fs -q -F -t ext4 -d "$root" -E "offset=$(((4 + BOOTFS_MB) << 20))" "$card" 2500M
    bootfs mcopy "$here/config.txt" ::
    switch_on second-stage "start=/second-stage"
    wait "$machine"
    grep -q "Debian is configured" "$console"
}

# Starts the machine in the background. It stops where a Pi would restart.
switch_on() { # NAME KERNEL_LINE
    # 512 MB and a device tree with its names make it a Zero 2 W, as far as software can tell.
    local qemu=(qemu-system-aarch64 -M virt -cpu cortex-a53 -m 512 -smp 1 -nic none -display none -no-reboot)
    "${qemu[@]}" -M "dumpdtb=$work/dtb" 2>/dev/null
    fdtput -t s "$work/dtb" / model "Raspberry Pi Zero 2 W Rev 1.0"
    fdtput -t s "$work/dtb" / compatible raspberrypi,model-zero-2-w brcm,bcm2837
    fdtput -t s "$work/dtb" / serial-number 10000000c0ffee01
    fdtput -p -t x "$work/dtb" /system linux,revision 902120
    console=$work/$1.console
    : >"$console"
    nice "${qemu[@]}" -dtb "$work/dtb" -serial "file:$console" -monitor none \
        -kernel "$work/kernel" -initrd "$work/initrd" \
        -append "$2 ${EMULATED[*]}" \
        -drive "file=$card,format=raw,if=virtio,cache=unsafe" </dev/null &
    machine=$!
}
