"""`doigt listen`: the recogniser on recordings, and the voices that the table remembers."""

import sys
from json import dumps
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from doigt.cli.flags import LangOption, within
from doigt.errors import BadInput
from doigt.files.settings_loader import load_settings
from doigt.home import home
from doigt.language import _, ngettext, terminal_language
from doigt.voice.model import fetch_model, find_model, model_folder_in, read_weights
from doigt.voice.profiles import ProfileStore


def listen(
    recordings: Annotated[
        list[str] | None, Argument(metavar="FILE...", help=_("WAV or FLAC files, a word in each."))
    ] = None,
    lang: LangOption = None,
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
    fetch: Annotated[bool, Option("--fetch", help=_("Download the speech model."))] = False,
) -> None:
    within("--max", highest, 0, 9)
    if [bool(recordings), fetch, known, forget is not None, forget_all].count(True) != 1:
        raise BadInput(
            _("Give recordings, or else one of --fetch, --known, --forget and --forget-all.")
        )
    if recordings:
        _recognise(recordings, lang, enrol, highest, json)
    elif fetch:
        _fetch(json)
    elif known:
        _list_voices(json)
    else:
        _forget(forget, json)


def _fetch(json: bool) -> None:
    model = fetch_model(model_folder_in(home()))
    message = _("The speech model is at {path}.").format(path=model)
    print(dumps({"model": str(model)}) if json else message)
    if own_folder := load_settings(home()).voice.model_folder:
        read_weights(find_model(own_folder))  # Play looks there instead, so say if that would fail.


def _recognise(
    recordings: list[str], language: str | None, enrol: Path | None, highest: int, json: bool
) -> None:
    """A bad file is reported, and the others are still heard."""
    settings = load_settings(home())
    model = find_model(settings.voice.model_folder)
    from doigt.voice.embedding import Embedder
    from doigt.voice.files import onset_ms, recogniser_for, word_in

    embedder = Embedder(model)
    language = language or settings.language or terminal_language()
    recogniser = recogniser_for(language, enrol, embedder)
    if missing := [str(number) for number in range(10) if number not in recogniser.templates]:
        warning = _("{path} has no take of {numbers}, which may then pass for another number.")
        print(warning.format(path=enrol, numbers=", ".join(missing)), file=sys.stderr)
    failed = False
    for name in recordings:
        line: dict[str, str | int | None] = {"file": name, "number": None, "onset_ms": None}
        try:
            if word := word_in(Path(name)):
                line["number"] = recogniser.guess(embedder.embed(word)).number(highest)
                line["onset_ms"] = onset_ms(word)
        except BadInput as error:
            print(error, file=sys.stderr)
            line["error"], failed = str(error), True
        if json:
            print(dumps(line), flush=True)
        elif "error" not in line:
            print(_in_words(line), flush=True)
    if failed:
        raise Exit(BadInput.exit_code)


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
