"""Teaching, practice, bots, pace and the wider window, chosen by touch."""

from doigt.table import events
from doigt.table.inputs import Choose
from doigt.table.options import Options
from tests.table.hands import BareHands, replayed


def chosen(*items):
    table = BareHands()
    table.open_menu(1)
    for item in items:
        table.choose(1, item)
    return table


def test_a_game_that_teaches_shows_each_card_and_starts_slowly():
    table = chosen("learn")
    table.put("1R", "2R", "3R")
    table.next(events.Started)
    assert table.view.teaching and not table.view.options.teach
    for _call in range(4):
        table.play({})
    assert {event.card for event in table.told(events.Round)[:4]} == {"red", "thief", "double"}
    assert [event.tempo_ms for event in table.told(events.CountIn)] == [750, 750, 750, 600]


def test_practice_tells_the_mean_timing_and_goes_back_to_the_lobby():
    table = chosen("practice")
    for beat in range(table.view.drill):
        table.call({"1R": -60 if beat % 2 else -20})
    assert (table.told(events.Practised), table.view.phase) == (
        [events.Practised({1: -40})],
        "lobby",
    )


def test_a_person_alone_is_offered_bots():
    table = BareHands()
    table.tap("8R", 2)
    table.put("8R")
    assert table.next(events.Awaited, events.Started) == events.Awaited("alone", (8,))
    table.tap("8R", 2)
    table.next(events.Started)
    assert [(seat.seat, seat.bot) for seat in table.view.seats] == [
        (6, "mix"),
        (7, "mix"),
        (8, None),
    ]


def test_a_short_game_that_speeds_up_with_a_wider_seat_exports_and_replays():
    table = chosen("length", "resume")
    table.post(Choose({"wide": (1,), "tempo": 500, "pace": "faster"}))
    assert table.view.options != Options()
    table.start(3)
    assert len(table.table.match.setup.deck) == 13
    while table.view.phase != "finale":
        table.play({"1R": 380} if table.view.announcer == 2 else {})
        assert not table.view.last.reading.faults
    tempos = [event.tempo_ms for event in table.told(events.CountIn)]
    assert tempos == sorted(set(tempos), reverse=True) and tempos[-1] < 380 < 480 < tempos[0]
    match = table.table.match
    assert replayed(match).entries == match.entries
