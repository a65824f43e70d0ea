"""What a page would be sent in every phase, from a game played on a virtual clock."""

import json
from functools import cache
from typing import NamedTuple

from doigt.referee.pads import pads_of
from doigt.referee.signals import PadsBack, PadsOut
from doigt.table import events, inputs
from doigt.table.options import Options, Player
from doigt.web.phones import PhoneView
from doigt.web.update import Update
from tests.table.hands import BareHands, deck

NAMES = [
    "Marie-Emmanuelle",
    "Marie-Bernadette",
    "Pierre-Alexandre",
    "François-Maximin",
    "Mamie Wilhelmine",
    "Jean-Barthélémie",
    "Anne-Guillemette",
    "Gaëtan-Dominique",
]


class Scene(NamedTuple):
    name: str
    message: dict
    seat: int  # whose own phone has most to show


class Stage(BareHands):
    def __init__(self, players, language):
        super().__init__(Options(calls="key", lang=language))
        self.players = tuple(Player(seat, name) for seat, name in enumerate(NAMES[:players], 1))
        self.scenes = []

    def snap(self, name, *happened, seat=None, phones=()):
        text = Update(self.view, self.now, happened).encode(self.view.options.lang, phones)
        self.scenes.append(Scene(name, json.loads(text), seat or self.view.announcer or 1))

    def choose_options(self, **changes):
        self.post(inputs.Choose(changes))

    def deal(self, *cards):
        self.hands_off()
        dealt = [f"red {seat % 3}" for seat in range(len(self.players))]
        self.post(inputs.Start(self.players, deck=deck(*dealt, *cards)))

    def wait_for(self, phase):
        self.loop.run(self.now + 400, lambda: self.view.phase == phase)
        assert self.view.phase == phase

    def call_with_faults(self, beat):
        """Every opponent lifts, and most of them too early or too late."""
        pads = [pad for pad in self.view.pads if pad[0] != str(self.view.announcer)]
        for number, pad in enumerate(pads):
            self.lift(pad, at=beat + (-0.35, 0.3, 0.05)[number % 3])
        return self.next(events.Count)


@cache
def scenes(players, language="fr"):
    table = Stage(players, language)
    table.post(inputs.Roster(table.players))
    table.snap("lobby")
    for act in (_keyed_call, _claimed_double, _no_count_in, _interruptions, _ending):
        act(table)
    return table.scenes


def _keyed_call(table):
    table.deal("thief 1", *["red 3"] * 12)
    table.snap("keying")
    table.post(inputs.Key(1, 1))
    table.put(*pads_of(1)[len(table.players) > 2 :])
    table.run(0.1)
    table.snap("waiting for the others")
    beat = table.count_in().beat
    table.snap("count-in")
    table.call_with_faults(beat)
    table.snap("verdict", table.told(events.Verdict)[-1])
    table.snap("keying after a verdict")
    table.post(inputs.Key(table.view.announcer, 0))
    table.count_in()
    table.wait_for("hold")
    table.snap("hold")
    table.wait_for("waiting")


def _claimed_double(table):
    table.choose_options(calls="claim")
    table.deal("double 2", *["red 3"] * 12)
    table.call_with_faults(table.count_in().beat)
    table.snap("claim")
    table.post(inputs.Do("claim"))
    table.snap("hit", table.told(events.Verdict)[-1], seat=2)
    table.hands_off()
    table.snap("open to objection", seat=2)
    table.post(inputs.Do("object", 2))
    table.snap("vote", seat=len(table.players))
    table.wait_for("waiting")
    table.post(inputs.Do("undo", by=2))
    table.snap("undone", table.told(events.Undone)[-1])


def _no_count_in(table):
    for calls in ("key", "claim"):
        table.choose_options(start="caller", calls=calls)
        table.deal(*["red 3"] * 12)
        if calls == "key":
            table.post(inputs.Key(1, 1))
        table.put(*table.view.pads)
        table.wait_for("armed")
        table.snap(f"armed to {calls}")
    table.choose_options(start="beat")


def _interruptions(table):
    table.deal(*["red 3"] * 12)
    table.put(*pads_of(1)[len(table.players) > 2 :])
    table.loop.run(table.now + 90, lambda: table.view.stage.absent)
    assert table.view.stage.absent
    table.snap("absent")
    table.post(inputs.Remote((2,), gone=(2,)))
    table.snap("phone gone", phones=[PhoneView(2, NAMES[1], waiting=False, gone=True)])
    table.post(inputs.Remote(()))
    if len(table.players) > 2:
        table.post(inputs.Do("leave", 3, by=1))
        table.snap("put out", seat=3)
        table.post(inputs.ComeBack(3))
    table.post(inputs.Do("pause"))
    table.snap("paused")
    table.post(inputs.Do("resume"))
    table.open_menu(1)
    table.snap("menu")
    table.choose(1, "new_game")
    table.wait_for("confirming")
    table.snap("confirming")
    table.post(inputs.Do("resume"), PadsOut(pads_of(2), "lost", "0x5A"))
    table.snap("pads out")
    table.post(PadsBack(pads_of(2)), inputs.Cue(1, 7, table.now + 5))
    table.snap("enrolling")
    table.post(inputs.EndCues(), inputs.Restore(table.table.match, ask=True))
    table.snap("stored game")
    table.wait_for("asleep")
    table.snap("asleep")
    table.post(inputs.Start(table.players, cards="box"))
    table.call_with_faults(table.count_in().beat)
    table.snap("box")


def _ending(table):
    table.deal("red 7", "red 7")
    table.call_with_faults(table.count_in().beat)
    table.post(inputs.Do("claim"))
    table.snap("finale", seat=2)
    table.wait_for("over")
    latecomer = [PhoneView(8, NAMES[7], waiting=True, gone=False)] * (len(table.players) < 8)
    table.snap("over", phones=latecomer)
    table.post(inputs.Do("shut_down"))
    assert table.view.phase == "off"
    table.snap("off")
