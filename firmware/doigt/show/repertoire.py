"""Nearly all that can be said at a table, to be made ahead."""

from collections.abc import Iterable, Iterator
from itertools import product
from string import Formatter
from typing import get_args

from msgspec.structs import replace

from doigt.game import HIGHEST_BACK, MAX_PLAYERS, Kind, Outcome
from doigt.referee.pads import SEATS
from doigt.referee.timing import TIMINGS
from doigt.show import sentences
from doigt.show.commentary import NEAR_MS, TIMING_STEP_MS, WORST_BEST_MS
from doigt.show.narration import fingers_wanted, hint, prompt, proof_question, tell
from doigt.show.spoken_lines import speakable
from doigt.show.words import MENU_HINT, TEMPOS, UNFELT_HINT, Words
from doigt.table import events, stages
from doigt.table.actions import ACTIONS, STORED_GAME
from doigt.table.events import Event
from doigt.table.inputs import Request
from doigt.table.match import Ruling
from doigt.table.options import LOUDEST, Commentary, Length, Pace
from doigt.table.view import View

_LARGEST_PILE = 30
_PRACTICE_MS = sorted(range(-600, 601, 10), key=abs)


def repertoire(view: View) -> list[str]:
    """What is needed soonest comes first. Sentences about players wait for a game."""
    seats = speakable(view).seats if view.begun else ()
    named = [seat.name for seat in speakable(view).seats if seat.name]
    drill, box = view.drill, view.box
    view = View(stage=stages.Lobby(), options=view.options, timing=view.timing, seats=seats)
    words = Words(view)
    _ = words.gettext
    stances = [replace(view, box=True), replace(view, pads=("1L", "1R")), view]
    said = [prompt(view), _(MENU_HINT), _(UNFELT_HINT), *map(str, range(HIGHEST_BACK + 1))]
    said += [*map(words.card, Kind), *map(fingers_wanted, stances)]
    said += [_(sentences.TURN).format(name=words.name(seat)) for seat in SEATS]
    if view.options.calls == "voice":  # asked for in the lobby, with no time to be made
        said += [_(sentences.COUNT_ALOUD).format(name=n) for n in (*named, *map(words.name, SEATS))]
    said += [f"{words.count((n,))}." for n in range(MAX_PLAYERS + 1)]
    said += [words.timing(ms) for ms in (_PRACTICE_MS if drill else ())]
    said += [line for wording in sentences.every_wording() for line in _filled(wording, words)]
    said += [_(sentences.TOO_LATE[0]).format(name=words.name(seat)) for seat in SEATS]
    said += [line for event in _every_event(view, box) for line in tell(event, view)]
    for other in _every_prompting_view(view):
        said += [prompt(other), hint(other)]
    said += [
        proof_question(words, stages.Confirming(1, action.offer)) for action in ACTIONS.values()
    ]
    said += [f"{words.cards(count)}." for count in range(_LARGEST_PILE + 1)]
    return [line for line in dict.fromkeys(said) if line]


def _filled(wording: str, words: Words) -> Iterator[str]:
    """With every value that its fields can take at this table."""
    view = words.view
    names = [words.name(seat.seat) for seat in view.seats]
    numbers = range(max(len(names), 4) + 1)
    near = wording in sentences.NEAR_MISS
    times = (
        range(1, NEAR_MS + 1) if near else range(TIMING_STEP_MS, WORST_BEST_MS + 1, TIMING_STEP_MS)
    )
    values: dict[str, Iterable[object]] = {
        **dict.fromkeys(("name", "names", "victim"), names),
        **dict.fromkeys(("left", "right"), numbers),
        "number": range(HIGHEST_BACK + 1),
        "count": range(4, len(names)),
        "card": map(words.card, Kind),
        "time": map(words.milliseconds, times if names else ()),
        "percent": range(101 if names and view.options.calls != "claim" else 0),
    }
    fields = [field for _text, field, _spec, _how in Formatter().parse(wording) if field]
    for chosen in product(*(values[field] for field in fields)):
        yield words.gettext(wording).format(**dict(zip(fields, chosen, strict=True)))


def _every_event(view: View, box: bool) -> list[Event]:
    numbers = range(MAX_PLAYERS + 1)
    unread = events.Verdict(Outcome.REPLAY, (), 1, None, Kind.RED, (), doubtful=True)
    every: list[Event] = [events.Started(()), events.Started((), resumed=True), events.Undone(())]
    every += [unread, *(events.VoteClosed(result) for result in ("yes", "no", "tie"))]
    every += [events.Requested(request) for request in Request]
    every += [events.Practised({})]
    every += [events.ProofEnded("keep", passed) for passed in (False, True)]
    for seat in (seat.seat for seat in view.seats):
        every += [events.Left(seat), events.GameOver((seat,), ())]
        hit = events.Verdict(Outcome.HIT, (), seat, None, Kind.RED, ())
        every += [replace(hit, won=("turned",) * n) for n in range(2, len(view.seats) + 1)]
    if box:
        every += [events.Count(counts, {}, ()) for counts in product(numbers, numbers)]
        every += [events.Count((a, b), {}, (), a + b) for a in range(3) for b in range(3)]
    return every


def _every_prompting_view(view: View) -> list[View]:
    options = view.options
    settings = [replace(options, volume=volume) for volume in range(LOUDEST + 1)]
    settings += [replace(options, timing=timing) for timing in TIMINGS.values()]
    settings += [replace(options, cards="box"), replace(options, cards="device")]
    settings += [replace(options, commentary=level) for level in get_args(Commentary)]
    settings += [replace(options, pace=pace) for pace in get_args(Pace)]
    settings += [replace(options, length=length) for length in get_args(Length)]
    settings += [replace(options, timing=replace(options.timing, tempo=ms)) for ms in TEMPOS]
    settings += [replace(options, timing=replace(options.timing, wide=w)) for w in ((), (1,))]
    menus = [stages.Menu(None, STORED_GAME, item) for item in STORED_GAME]
    items = [action.offer for action in ACTIONS.values() if action.offer.by_touch]
    menus += [stages.Menu(1, (), item) for item in items]
    others: list[stages.Stage] = [stages.Finale(), stages.Over((1,))]
    others += [stages.Vote(Ruling.VOID, contested=True), *map(stages.Vote, Ruling)]
    others += map(stages.Paused, get_args(stages.PauseReason))
    return [
        *(replace(view, stage=stage) for stage in others),
        *(replace(view, options=o, stage=menu) for o in settings for menu in menus),
    ]
