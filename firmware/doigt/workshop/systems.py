"""The releases of Raspberry Pi OS that a card can be made for."""

from typing import NamedTuple


class System(NamedTuple):
    name: str  # Debian's name for the release
    python: str
    glibc: int  # the minor version, which limits the wheels that can load
    resize: str  # the stock words of cmdline.txt, which make the system grow to fill the card


SYSTEMS = {
    system.name: system
    for system in (
        System("trixie", "3.13", 41, "resize"),
        System("bookworm", "3.11", 36, "quiet init=/usr/lib/raspberrypi-sys-mods/firstboot"),
    )
}
