"""Our parsers and the page's messages, on mangled input. `python -m tests.bench.fuzz` runs more."""

import json
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from doigt.errors import BadInput, DoigtError
from doigt.files.deck import read_deck
from doigt.files.script_reader import read_script
from doigt.files.settings_edit import set_options
from doigt.files.settings_loader import load_settings, safe_settings
from doigt.language.po_file import read_catalogue
from doigt.language.registry import LanguageInfo
from doigt.table import events
from doigt.table.actions import ACTIONS
from doigt.table.inputs import Start
from doigt.table.match import Ruling
from doigt.voice.profiles import ProfileStore
from doigt.web import commands, messages
from doigt.web.fingers import Hand, PageFingers
from doigt.web.seating import safe_player
from doigt.web.update import Update
from doigt.workshop.card_file import read_card
from doigt_sim.bots.playing import PlayingBots
from doigt_sim.replay import replay
from doigt_sim.script_player import play_script
from doigt_sim.simulation import Simulation
from tests.files.test_deck import FORMS
from tests.files.test_settings import EXAMPLES as MANUAL

STORED = Path(__file__).parent / "fixtures/format_1"
EXAMPLES = Path(__file__).parents[1] / "docs/examples"
ODD = [
    *b'0 -1 9 1e999 nan inf 0x5B 1.5 true [] {} [[]] [1,1] "" 1979-05-27 1L 8R = , " #'.split(),
    *(
        b"9" * 30,
        b"\n",
        b"\0",
        b"\xff",
        b'"\\u0000"',
        b"{ a = 1 }",
        *(c.encode() for c in "²“”’−\xa0"),
    ),
    *(b";", b"\t", b"\r", b"x", b"+", b"{", b"{0}", b"\\", b"#N/A", b"msgstr[9]"),
]


def read_faultless_card(path):
    if mistakes := read_card(path.parent).mistakes:
        raise BadInput(mistakes[0])


def read_faultless_catalogue(path):
    """Whatever it keeps, even beside a mistake, must be safe to fill in."""
    catalogue = read_catalogue(LanguageInfo("pl", path.parent))
    for key in catalogue.texts:
        english = key if isinstance(key, str) else key[1]
        values = dict.fromkeys(re.findall(r"{(\w+)}", "".join(key)), 5)
        if re.fullmatch(r"([^{}]|{[a-z]+})*", "".join(key)):  # else it is no message of ours
            text = catalogue.gettext(key) if key == english else catalogue.ngettext(*key, 5)
            text.format(**values)
    if catalogue.problems:
        raise BadInput(catalogue.problems[0].cause)


def read_faultless_voice(path):
    profiles = ProfileStore(path.parents[1])
    if damaged := profiles.damaged():
        raise BadInput(damaged[0])
    assert len(profiles.names()) == 1


def read_and_edit_settings(path):
    """The service must get settings from any file, and a change must alter nothing else."""
    safe_settings(path.parent)
    before = load_settings(path.parent)
    set_options(path.parent, {"names": ("Léa 🙂",)})
    changed = replace(before, choices=before.choices | {"names": ("Léa 🙂",)})
    assert load_settings(path.parent) == changed


READERS = {
    "doigt.txt": read_faultless_card,
    "settings.toml": read_and_edit_settings,
    "manual/settings.toml": read_and_edit_settings,
    "calibration.toml": lambda path: load_settings(path.parent).wiring,
    "deck.toml": read_deck,
    "deck.txt": read_deck,
    "deck.csv": read_deck,
    "grid.csv": read_deck,
    "play.po": read_faultless_catalogue,
    "voices/a.json": read_faultless_voice,
    "export.toml": lambda path: play_script(read_script(path)),
    "script.toml": lambda path: play_script(read_script(path)),
    "trace.csv": replay,
}
SAMPLES = {
    "manual/settings.toml": MANUAL[0].encode(),
    "doigt.txt": (Path(__file__).parent / "workshop/doigt.txt").read_bytes(),
    "deck.txt": "\n".join(FORMS[form] for form in ("a title and notes", "semicolons")).encode(),
    "deck.csv": FORMS["a sheet with a title and a total"].encode("cp1252"),
    "grid.csv": FORMS["the set-up page's grid"].encode(),
    "play.po": (EXAMPLES / "languages/pl/play.po").read_bytes(),
    "voices/a.json": b'{"version":1,"name":"Ana","model":"a1","takes":{"0":["AAAA"],"1":["AAAA"]}}',
    "trace.csv": (EXAMPLES / "one-call.csv").read_bytes(),
}


def mangled(content, random):
    pieces = re.findall(rb'"[^"\n]*"|-?\w+|\s+|.', content, re.S)
    for _change in range(random.choice((1, 1, 2, 5))):
        at = random.randrange(len(pieces))
        pieces[at] = random.choice(
            [b"", pieces[at] * 2, random.choice(pieces), *random.sample(ODD, 2)]
        )
    return b"".join(pieces)


def fuzz_file(name, folder, runs):
    """Returns how many were accepted. Anything but a `DoigtError` is a traceback."""
    random, accepted = Random(name), 0
    (folder / name).parent.mkdir(exist_ok=True)
    sample = SAMPLES.get(name) or (STORED / name).read_bytes()
    for _run in range(runs):
        (folder / name).write_bytes(mangled(sample, random))
        with suppress(DoigtError):
            READERS[name](folder / name)
            accepted += 1
    return accepted


def some_message(random, now):
    pick, seat = random.choice, random.randint(1, 4)
    players = [
        {"seat": s, "name": pick(["", "{0}", "%s"]), "bot": pick([None, "mix", "learner"])}
        for s in random.sample(range(1, 5), random.randint(0, 4))
    ]
    rare = [
        {"type": "suggest", "players": players},
        {"type": "learn", "lesson": pick(["tutorial", "practice"]), "player": {"seat": seat}},
        {"type": "choose", "changes": {"calls": pick(["key", "claim"])}},
        {"type": "choose", "changes": {"cards": pick(["box", "device"]), "tempo": 500}},
        {
            "type": "do",
            "action": pick(["undo", "pause", "resume", "rematch", "new_game"]),
        },
        {"type": "do", "action": pick(sorted(ACTIONS.keys() - {"shut_down"})), "seat": seat},
        {"type": "voice", "seat": seat, "action": pick(["enrol", "forget"])},
    ]
    usual = [
        {"type": "key", "seat": seat, "number": random.randint(0, 8)},
        {"type": "do", "action": "claim"},
        {"type": "do", "action": pick(list(Ruling)), "number": pick([None, 0, 8])},
        {"type": "touch", "pad": f"{seat}{pick('LR')}", "down": pick([True, False]), "at": now},
    ]
    return json.dumps(pick(rare if random.random() < 0.2 else usual)).encode()


def fuzz_messages(runs):
    """What is well formed goes on to a real table. Returns how many verdicts came of it."""
    random, table = Random(0), Simulation()
    fingers, hand = PageFingers(table.loop.post, simulated=True), Hand()
    table.loop.attach(PlayingBots(table.loop.post, table.clock.now, table.rig.move, seed=0))
    for _run in range(runs):
        text = some_message(random, table.clock.now())
        text = mangled(text, random) if random.random() < 0.3 else text
        message, seen = messages.decode(text.decode(errors="replace")), len(table.events)
        if isinstance(message, messages.AboutFingers):
            fingers.take(hand, None, message, table.clock.now())
        elif isinstance(message, messages.ForTheTable):
            table.post(commands.command(message, table.view))
        elif isinstance(message, messages.Suggest):  # as if Play had been pressed too
            players = {each.seat: safe_player(each, table.view) for each in message.players}
            table.post(Start(tuple(players.values())))
        table.run(random.choice((0, 0.1, 1.5)))
        Update(table.view, 0, table.events[seen:]).encode("fr", [])
    assert [event for event in table.events if isinstance(event, events.Notice)] == []
    return sum(isinstance(event, events.Verdict) for event in table.events)


@pytest.mark.parametrize("name", READERS)
def test_a_mangled_file_is_read_or_refused(name, tmp_path):
    assert 0 < fuzz_file(name, tmp_path, 80) < 80


def test_no_message_breaks_the_table():
    assert fuzz_messages(400) > 0
