"""Format 1 of settings.toml. Its keys and their meanings never change; more may be added."""

import os
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from doigt.board.kits import KITS, Kit
from doigt.files.settings import Parts, Settings, Voice
from doigt.files.toml_reader import Node
from doigt.files.wiring_file import WIRING_KEYS, read_sensor, read_wiring
from doigt.language import _, languages
from doigt.referee.pads import ALL_PADS
from doigt.referee.timing import DEFAULT_TIMING, TIMINGS, Timing
from doigt.table.options import CHOICES

VERSION = 1
CUSTOM = "custom"

CHOICE_KEYS = tuple(choice.key for choice in CHOICES.values())
_OPTIONS = ("version", *CHOICE_KEYS, "port", "kit", "sound_output", "deck")
_PARTS = Parts.__struct_fields__
# In ms. The window must open after the players are committed, and be wide enough to hit.
_WINDOW = {"opens": (-550, -20), "closes": (20, 600)}
_VOICE = Voice.__struct_fields__
_TABLES = {
    "custom_window": tuple(_WINDOW),
    "parts": _PARTS,
    "voice": _VOICE,
    "wiring": WIRING_KEYS,
    "pads": tuple(map(str.lower, ALL_PADS)),
    "buttons": (),  # its keys are those of [pads]
}


def settings_in(document: Node, folder: Path) -> Settings:
    document.check_version(VERSION)
    _check_places(document)
    fields = document.fields(*_OPTIONS, *_TABLES)
    name = fields["kit"].choice(list(KITS)) if "kit" in fields else None
    kit = KITS[name] if name else Kit()
    kit = kit._replace(sensor=read_sensor(fields.get("wiring"), kit))
    parts = _parts(fields.get("parts"), kit)
    wiring, seats = read_wiring(fields, parts, kit)
    return Settings(
        choices=_choices(fields),
        port=fields["port"].integer(0, 65535) if "port" in fields else None,
        kit=name,
        sound_output=(_line(fields["sound_output"]) or None) if "sound_output" in fields else None,
        deck=_path(_line(fields["deck"]), folder) if "deck" in fields else None,
        parts=parts,
        voice=_voice(fields["voice"], folder) if "voice" in fields else Voice(),
        wired=wiring,
        seats=seats,
        maps_pads="pads" in fields and bool(fields["pads"].value),
    )


def _check_places(document: Node) -> None:
    """A right key in the wrong place, such as one added at the end of the file."""
    for name, node in document.entries().items():
        for table, keys in _TABLES.items():
            if name in keys:
                raise node.error(_("this key belongs under [{table}].").format(table=table))
        if name in _TABLES and isinstance(node.value, dict):
            for key, inner in node.entries().items():
                if key in _OPTIONS:
                    cause = _("this key does not belong under [{table}]. Move it to the top.")
                    raise inner.error(cause.format(table=name))


def _choices(fields: dict[str, Node]) -> dict[str, Any]:
    nodes = {name: fields[choice.key] for name, choice in CHOICES.items() if choice.key in fields}
    # These two can be more than their types say: an added language, and a window of one's own.
    language, timing = nodes.pop("lang", None), nodes.pop("timing", None)
    choices = {name: node.convert(CHOICES[name].type) for name, node in nodes.items()}
    if language:
        choices["lang"] = language.choice(languages())
    if timing or "custom_window" in fields:
        choices["timing"] = _timing(timing, fields.get("custom_window"))
    return choices


def _timing(name: Node | None, window: Node | None) -> Timing:
    ends = window.fields(*_WINDOW) if window else {}
    custom = replace(
        DEFAULT_TIMING, name=CUSTOM, **{end: ends[end].integer(*_WINDOW[end]) for end in ends}
    )
    timing = name.lookup({**TIMINGS, CUSTOM: custom}) if name else custom
    if name and timing is custom and not window:
        raise name.error(_("this needs a window. Add [custom_window], with opens and closes."))
    return timing


def _parts(table: Node | None, kit: Kit) -> Parts:
    pins_are_free = kit.sensor != "buttons"
    usual = Parts(
        piezo=kit.piezo,
        leds=kit.leds,
        display=kit.display and pins_are_free,
        seat_leds=kit.seat_leds and pins_are_free,
    )
    nodes = table.fields(*_PARTS) if table else {}
    return replace(usual, **{part: node.flag() for part, node in nodes.items()})


def _voice(table: Node, folder: Path) -> Voice:
    texts = {key: _line(node) for key, node in table.fields(*_VOICE).items()}
    return Voice(
        model_folder=_path(texts.get("model_folder"), folder),
        microphone=texts.get("microphone") or None,
    )


def _path(text: str | None, folder: Path) -> Path | None:
    return folder / os.path.expanduser(text) if text else None


def _line(node: Node) -> str:
    # In "C:\new\tables", TOML reads a line break and a tab.
    if any(character < " " for character in node.text()):
        raise node.error(_("a backslash is read as a code here. Use / or 'single quotes'."))
    return node.text()
