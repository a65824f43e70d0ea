"""`doigt listen`: the recogniser on recordings, and the voices that the table remembers."""

import sys
from functools import cache
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from doigt.cli.flags import within
from doigt.errors import BadInput
from doigt.files.settings_loader import load_settings
from doigt.home import home
from doigt.language import _, ngettext
from doigt.voice.install import find_model
from doigt.voice.profiles import ProfileStore

if TYPE_CHECKING:
    from doigt.voice.files import FileListener


def listen(
    recordings: Annotated[
        list[str] | None, Argument(metavar="WAV...", help=_("WAV or FLAC files, a word in each."))
    ] = None,
    enrol: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            readable=False,
            help=_("One speaker's takes, each name starting with its digit and _."),
        ),
    ] = None,
    highest: Annotated[
        int, Option("--max", metavar="N", help=_("A higher number gives “not sure”."))
    ] = 9,
    json: Annotated[bool, Option("--json", help=_("Print a line of JSON for each file."))] = False,
    known: Annotated[bool, Option("--known", help=_("List the remembered voices."))] = False,
    forget: Annotated[
        str | None, Option(metavar="NAME", help=_("Delete this player's voice."))
    ] = None,
    forget_all: Annotated[bool, Option("--forget-all", help=_("Delete every voice."))] = False,
) -> None:
    within("--max", highest, 0, 9)
    if [bool(recordings), known, forget is not None, forget_all].count(True) != 1:
        raise BadInput(_("Give recordings, or else one of --known, --forget and --forget-all."))
    if recordings:
        _recognise(recordings, enrol, highest, json)
    elif known:
        _list_voices(json)
    else:
        _forget(forget, json)


def _recognise(recordings: list[str], enrol: Path | None, highest: int, json: bool) -> None:
    """A bad file is reported, and the others are still heard."""
    model = find_model(load_settings(home()).voice.model_folder)
    from doigt.voice.files import word_in

    listener = cache(lambda: _enrolled(enrol, model))
    failed = False
    for name in recordings:
        line: dict[str, str | int | None] = {"file": name, "number": None, "onset_ms": None}
        try:
            spoken = word_in(Path(name))
        except BadInput as error:
            print(error, file=sys.stderr)
            line["error"], failed = str(error), True
        else:
            speaker = listener()
            if spoken:
                line["number"] = speaker.number(spoken, highest) if speaker else None
                line["onset_ms"] = spoken.onset_ms
        if json:
            print(dumps(line), flush=True)
        elif "error" not in line:
            print(_in_words(line).encode(errors="replace").decode(), flush=True)
    if failed:
        raise Exit(BadInput.exit_code)


def _enrolled(folder: Path | None, model: Path) -> "FileListener | None":
    from doigt.voice.files import FileListener

    if folder is None:
        print(_("With no --enrol DIR, only the start of each word is found."), file=sys.stderr)
        return None
    listener = FileListener(folder, model)
    if listener.missing:
        warning = _("{path} has no take of {numbers}, which may then pass for another number.")
        numbers = ", ".join(map(str, listener.missing))
        print(warning.format(path=folder, numbers=numbers), file=sys.stderr)
    return listener


def _in_words(line: dict[str, str | int | None]) -> str:
    if line["onset_ms"] is None:
        return _("{file}: not sure (no word)").format(**line)
    if line["number"] is None:
        return _("{file}: not sure (a sound starts at {onset_ms} ms)").format(**line)
    return _("{file}: {number} (starts at {onset_ms} ms)").format(**line)


def _list_voices(json: bool) -> None:
    profiles = ProfileStore(home())
    names, damaged = profiles.names(), profiles.damaged()
    if json:
        print(dumps({"known": names} | ({"damaged": damaged} if damaged else {})))
    else:
        print("\n".join(names + damaged) or _("No voice is remembered."))


def _forget(name: str | None, json: bool) -> None:
    profiles = ProfileStore(home())
    count = profiles.forget_all() if name is None else int(profiles.forget(name))
    if name is not None and not count:
        raise BadInput(
            _("No voice is remembered for {name}. See doigt listen --known.").format(name=name)
        )
    message = ngettext("{count} voice forgotten.", "{count} voices forgotten.", count)
    print(dumps({"forgotten": count}) if json else message.format(count=count))
