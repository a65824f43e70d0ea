"""`doigt workshop`: prepares the cards and the labels of a workshop's tables."""

from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from doigt.board.kits import KITS
from doigt.board.remedies import install_extra
from doigt.cli.flags import LangOption, one_of, within
from doigt.errors import BadInput, DeviceError
from doigt.files.atomic import write_atomically
from doigt.files.refusals import refusal, writing
from doigt.language import _
from doigt.text import straightened
from doigt.workshop import folders
from doigt.workshop.card import PARSERS, BadValue, CardSettings
from doigt.workshop.systems import SYSTEMS

_MOST_TABLES = 99


def workshop(
    folder: Annotated[
        Path, Argument(readable=False, help=_("A new folder, or an earlier workshop."))
    ],
    tables: Annotated[int | None, Option(metavar="N", help=_("How many tables."))] = None,
    country: Annotated[
        str | None, Option(metavar="FR", help=_("The country whose Wi-Fi rules apply."))
    ] = None,
    lang: LangOption = None,
    kit: Annotated[str | None, Option(metavar="|".join(KITS), help=_("By default: base."))] = None,
    name: Annotated[
        str | None, Option(metavar="WORD", help=_("Each table's name, before its number."))
    ] = None,
    system: Annotated[
        str | None,
        Option(metavar="|".join(SYSTEMS), help=_("The release of Raspberry Pi OS Lite.")),
    ] = None,
    voice: Annotated[
        bool | None, Option("--voice/--no-voice", help=_("Add what hears spoken calls."))
    ] = None,
) -> None:
    earlier = folders.last_packed(folder)
    if tables is None:
        tables = folders.count_tables(folder) or 1
    if voice is None:
        voice = earlier.get("voice") == "yes"
    within("--tables", tables, 1, _MOST_TABLES)
    release = SYSTEMS[one_of("--system", system or earlier.get("suite"), SYSTEMS) or "trixie"]
    _require_libraries(voice)
    from doigt.workshop.label import labels_pdf
    from doigt.workshop.pack import pack

    folders.check_workshop_folder(folder)
    flags = {"language": lang, "country": country, "kit": kit}
    cards = [
        _card(folder, number, flags | {"name": name and f"{name.strip()} {number}"})
        for number in range(1, tables + 1)
    ]
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".download-", dir=folder) as temporary:
            packed = Path(temporary, "doigt")
            pack(packed, release, voice)
            for number, card in enumerate(cards, 1):
                folders.write_table(folders.table_folder(folder, number), card, packed, release)
        write_atomically(folder / folders.LABELS, labels_pdf(cards))

    first = folders.table_folder(folder, 1)
    steps = _(
        "Ready. Print {labels}. Then, for each table:\n"
        "1. With Raspberry Pi Imager, write Raspberry Pi OS Lite (64-bit), release {system}. "
        "Skip the customisation.\n"
        "2. Take the card out and put it back. Copy the three things in that table's folder, such "
        "as {first}, onto the disk “bootfs” ({size:.0f} MB). Let cmdline.txt be replaced.\n"
        "3. Eject the card, put it in the Pi and switch on. It is ready when its Wi-Fi appears."
    )
    labels, size = folder / folders.LABELS, folders.megabytes(first)
    print(steps.format(labels=labels, system=release.name.title(), first=first, size=size))


def _require_libraries(voice: bool) -> None:
    needed = {"workshop": ("pip", "reportlab", "truststore")}
    if voice:
        needed["voice"] = ("huggingface_hub", "numpy", "safetensors")
    if not all(find_spec(module) for modules in needed.values() for module in modules):
        raise DeviceError(_("This needs more libraries.") + " " + install_extra(",".join(needed)))


def _card(folder: Path, number: int, flags: dict[str, str | None]) -> CardSettings:
    from doigt.workshop.label import printable

    chosen = {}
    for key, value in flags.items():
        try:
            if value is not None:
                chosen[key] = PARSERS[key](straightened(value).strip())
        except BadValue as cause:
            raise refusal("--lang" if key == "language" else f"--{key}", None, str(cause)) from None
    card = folders.card_for(folder, number, chosen)
    if not card.country:
        raise BadInput(_("Wi-Fi needs your country's two letters. Add --country FR, GB, US…"))
    if not printable(card.name):
        message = _("“{name}” cannot be printed on a label. Use Western European letters.")
        raise BadInput(message.format(name=card.name))
    return card
