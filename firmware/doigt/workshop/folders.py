"""A workshop's folder: for each table, all that is copied onto its card."""

import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from doigt.errors import BadInput
from doigt.files.atomic import write_atomically
from doigt.language import _, terminal_language
from doigt.web.address import new_code
from doigt.workshop.card import CardSettings
from doigt.workshop.card_file import AS_PREPARED, CARD_FILE, card_text, read_card
from doigt.workshop.systems import System

LABELS = "labels.pdf"

_KERNEL_LINE = (
    "console=serial0,115200 console=tty1 root=/dev/mmcblk0p2 rootfstype=ext4 fsck.repair=yes "
    "rootwait {resize} systemd.run=/boot/firmware/doigt/files/first-boot "
    "systemd.run_success_action=reboot systemd.run_failure_action=none "
    "systemd.unit=kernel-command-line.target\n"
)


def table_folder(workshop: Path, number: int) -> Path:
    return workshop / f"table-{number:02}"


def check_workshop_folder(workshop: Path) -> None:
    """Refuses a folder that is neither new, empty nor an earlier workshop."""
    names = [path.name for path in workshop.glob("[!.]*")]
    if workshop.is_file() or (names and table_folder(workshop, 1).name not in names):
        message = _("{folder} already holds something else. Name a new or empty folder.")
        raise BadInput(message.format(folder=workshop))


def card_for(workshop: Path, number: int, chosen: Mapping[str, str]) -> CardSettings:
    """A table's settings. An existing table keeps its own, and a new one copies the first's."""
    card = _card_in(table_folder(workshop, number))
    if card is None:
        default = CardSettings(language=terminal_language(), kit="base")
        first = _card_in(table_folder(workshop, 1)) or default
        stem = first.name.removesuffix(" 1") if first.name.endswith(" 1") else "doigt"
        password = "-".join(new_code(4).lower() for _group in range(3))
        card = replace(first, name=f"{stem} {number}", password=password, code=new_code())
    return replace(card, **chosen)


def _card_in(folder: Path) -> CardSettings | None:
    if not (folder / AS_PREPARED).exists():
        return None
    card, mistakes = read_card(folder)
    if mistakes:
        raise BadInput("\n".join(f"{folder}{os.sep}{mistake}" for mistake in mistakes))
    return card


def count_tables(workshop: Path) -> int:
    return len(list(workshop.glob(f"table-[0-9][0-9]/{AS_PREPARED}")))


def last_packed(workshop: Path) -> dict[str, str]:
    """The `suite` and the `voice` of an earlier run, or nothing in a new workshop."""
    facts = table_folder(workshop, 1) / "doigt" / "prepared"
    text = facts.read_text(encoding="utf-8", errors="replace") if facts.is_file() else ""
    return dict(re.findall(r"(\w+)=(\w+)", text))


def write_table(folder: Path, card: CardSettings, packed: Path, system: System) -> None:
    """The secrets are written first, so that a failure cannot lose them. Raises OSError."""
    text = card_text(card)
    write_atomically(folder / AS_PREPARED, text.encode())
    write_atomically(folder / CARD_FILE, text.encode("utf-8-sig").replace(b"\n", b"\r\n"))
    write_atomically(folder / "cmdline.txt", _KERNEL_LINE.format(resize=system.resize).encode())
    for old in (folder / "doigt").iterdir():
        if old.is_dir():
            shutil.rmtree(old)
        elif old != folder / AS_PREPARED:
            old.unlink()
    shutil.copytree(packed, folder / "doigt", copy_function=_link_or_copy, dirs_exist_ok=True)


def _link_or_copy(source: str, target: str) -> None:
    """With hard links, which a FAT disk lacks, ten tables take the room of one."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
