"""One input of a sensor, and whether its readings can be believed."""

from math import inf

from doigt.referee.pads import Pad
from doigt.referee.signals import Outage
from doigt.touch.background import Background
from doigt.touch.bare_level import BareLevel
from doigt.touch.finger import Finger
from doigt.touch.history import History
from doigt.touch.leaks import Leak

SHORTED_BELOW = 0.05  # of the bare level: no finger pulls it so low

_UNHOOKED = 0.06  # a lead that falls off takes its pad's capacitance with it
_LASTING_FRAMES = 3
_MENDED_SECONDS = 0.3
_NOISY_SLICES = 8


class Input:
    def __init__(self, pad: Pad | None, history: History, column: int, leak: Leak) -> None:
        self.pad = pad
        self.background = Background(1.0)
        self.leak = leak
        self.finger = Finger(history, column, self.background, self.leak)
        self.search: BareLevel | None = None
        self.held = False  # a finger is felt, though the bare level is still sought
        self.outage: Outage | None = None
        self.anchor: tuple[float, list[float]] | None = None  # where a leak's step is taken from
        self._wild_frames = self._noisy_slices = 0
        self._wild_at = -inf

    @property
    def judged(self) -> bool:
        """Its finger is being followed."""
        return self.search is None and self.outage in (None, "noisy")

    @property
    def down(self) -> bool:
        return self.held or self.finger.contact is not None

    @property
    def proven(self) -> bool:
        """A finger has landed here, so the level before it was bare."""
        return bool(self.finger.depth or self.finger.contact)

    @property
    def known_depth(self) -> float:
        contact = self.finger.contact
        if self.finger.depth or contact is None or contact.young:
            return self.finger.depth
        return contact.peak if contact.peak > 2 * self.background.faintest else 0.0

    @property
    def stir(self) -> float:
        """The least drop in level, from one frame to the next, that may be a landing."""
        return (
            inf
            if self.down
            else self.background.level * max(self.background.faintest, self.finger.depth / 10)
        )

    @property
    def unproven_level(self) -> float:
        """The bare level, if it was found with no finger to vouch for it; else 0."""
        return 0.0 if self.proven or self.held else self.background.level

    @property
    def gauge(self) -> tuple[int, int, int, bool]:
        """In counts: the bare level, the drops for a landing and for a lift; and whether down."""
        level, contact = self.background.level, self.finger.contact
        lands = min(self.finger.lands_above, 1.0)
        lifts = contact.low / 2 if contact else lands
        landing, lift = (round(level * load / (1 + load)) for load in (lands, lifts))
        return round(level), landing, lift, self.down

    @property
    def limits(self) -> tuple[float, float]:
        """The levels that a sound pad can give."""
        background = self.background
        rise = background.faintest + _UNHOOKED * self.proven
        return SHORTED_BELOW * background.level, background.highest * (1 + rise)

    def stays_wild(self, now: float, previous: float) -> bool:
        """Takes each frame that is past its limits, with the time of the frame before."""
        self._wild_frames = self._wild_frames + 1 if self._wild_at == previous else 1
        self._wild_at = now
        return self._wild_frames >= _LASTING_FRAMES

    def mended(self, now: float) -> bool:
        return self.outage == "dead" and now - self._wild_at > _MENDED_SECONDS

    def noisy(self, usual_depth: float, usual_noise: float) -> bool:
        """Asked at each slice: whether noise has been hiding fingers for a while."""
        background, depth = self.background, max(self.finger.depth, usual_depth)
        alone = background.noise > 4 * usual_noise
        loud = bool(depth) and background.faintest > (0.45 if alone else 0.9) * depth
        self._noisy_slices = self._noisy_slices + 1 if loud and not self.down else 0
        return self._noisy_slices >= _NOISY_SLICES
