import pytest

from doigt.errors import BadInput
from doigt.files.script_steps import replay
from doigt_sim.script_player import play_script
from tests.files.scripts import script_in

DECK = f"deck = {['red 1'] * 20}\n"
BOX = 'cards = "Box"\n'


@pytest.mark.parametrize("measured", ["true", "false"])
@pytest.mark.parametrize(
    ("call", "ruling", "outcome"),
    [(2, "reject", "miss"), (0, "grant", "hit"), (0, "reject", "miss"), (2, "grant", "hit")],
)
def test_a_claim_is_rejected_or_granted(measured, call, ruling, outcome):
    text = f"players = 3\nmeasured = {measured}\n{DECK}[[calls]]\nlift.1R = 0\nsource = 'claim'\n"
    script = script_in(f"{text}call = {call}\nruling = '{ruling}'")
    assert (replay if script.measured else play_script)(script).entry.outcome == outcome


@pytest.mark.parametrize(
    ("players", "keys", "layout"),
    [
        (1, "", (("1R",),)),
        (2, "", (("1L", "2L"), ("1R", "2R"))),
        (3, "left = 2", (("1R", "2L", "3R"),)),
        (3, "double = true", (("1L", "2L", "3L"), ("1R", "2R", "3R"))),
    ],
)
def test_the_box_needs_no_deck(players, keys, layout):
    script = script_in(f"{BOX}players = {players}\n[[calls]]\n{keys}")
    assert script.box
    assert script.calls[0].box_layout(tuple(range(1, players + 1))) == layout


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (BOX + DECK, "line 3, deck: with cards"),
        (BOX + "[[calls]]\ncall = 1", "line 4, calls.1..call: with cards"),
        (DECK + "[[calls]]\ndouble = true", "double: this needs cards"),
        (DECK + "[[calls]]\ncall = 1\nruling = 'grant'", "ruling: this ruling is on a claim"),
        ("cards = 'device'", "Add deck"),
    ],
)
def test_keys_that_do_not_go_together_are_refused(text, error):
    with pytest.raises(BadInput, match=error):
        script_in("players = 3\n" + text)
