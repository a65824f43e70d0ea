"""An adult opens the menu in the lobby, listens to each item, and chooses a short game."""

from math import inf
from random import Random

from doigt.game import default_deck
from doigt.table.options import Options
from tests.people.appliance import Appliance
from tests.people.habits import habits_at
from tests.people.hands import Hands

_BEGINS_AT, _GIVES_UP_AT = 10.0, 120.0
_GLANCE_SECONDS = 0.05
_SILENCE_SECONDS = 0.25  # after which an item has plainly been said


class _Listener:
    def __init__(self):
        self.said_at = -inf  # when the last sentence ended
        self.talking = False

    def begins(self, sound):
        self.talking |= bool(sound.sentence)

    def ends(self, sound):
        if sound.sentence:
            self.talking, self.said_at = False, sound.ends


def seconds_to_a_short_game(language, seed):
    """From the first touch. Which item was said is read from the view."""
    random = Random(seed)
    table = Appliance(Options(lang=language), default_deck, kit="base", new=False)
    listener, now = _Listener(), table.clock.now
    hands, reaction = Hands(1, table.clock, table.move, random), habits_at(35, random).reaction
    left, right = hands.pads

    def choosing():
        yield from hands.only(left)
        yield reaction
        for _tap in range(5):
            yield from hands.tap(right)
            yield hands.brisk()
        yield from hands.only()
        asked_at = now() - reaction
        while True:
            while listener.talking or not asked_at < listener.said_at < now() - _SILENCE_SECONDS:
                yield _GLANCE_SECONDS
            yield max(0.0, reaction - _SILENCE_SECONDS)
            item, asked_at = getattr(table.loop.view.stage, "item", None), now()
            yield from hands.tap(right if item and item.name == "length" else left)

    table.ears.append(listener)
    table.switch_on()
    table.run(_BEGINS_AT)
    hands.do(choosing())
    table.run(_GIVES_UP_AT, lambda: table.loop.view.options.length == "short")
    return now() - _BEGINS_AT
