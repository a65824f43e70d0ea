"""One pad's input, and whether its readings can be believed."""

from collections.abc import Sequence
from math import inf

from doigt.referee.pads import Pad
from doigt.referee.signals import Outage
from doigt.touch.bare_level import BareLevel
from doigt.touch.channel import Channel
from doigt.touch.finger import Finger, Move
from doigt.touch.level_doubt import LevelDoubt

SHORTED_BELOW = 0.05  # of the bare level: no finger pulls it so low

_UNHOOKED = 0.06  # a lead that falls off takes its pad's capacitance with it
_UNKNOWN_LEAK = 0.17
_ORDINARY_DEPTH = 0.14  # until the table has felt a finger
_PROOF = 3
_LASTING_FRAMES = 3
_MENDED_SECONDS = 0.3
_NOISY_SLICES = 8
_FLUTTERING_DEPTH, _TREMBLING_DEPTH = 8, 3  # times the faintest load


class Input:
    def __init__(self, pad: Pad, column: int, channel: Channel) -> None:
        self.pad, self.column, self.channel = pad, column, channel
        self.background = channel.background
        self.finger = Finger(channel)
        self.search: BareLevel | None = None
        self.held = False  # a finger is felt, though the bare level is still sought
        self.level_doubt = LevelDoubt()
        self.outage: Outage | None = None
        self._wild_frames = self._noisy_slices = 0
        self._wild_at = -inf

    @property
    def judged(self) -> bool:
        """Its finger is being followed."""
        return self.search is None and self.outage != "dead"

    @property
    def down(self) -> bool:
        return self.held or self.finger.contact is not None

    @property
    def proven(self) -> bool:
        """A finger has landed here, and not merely pressed harder: the level before was bare."""
        finger = self.finger
        depth = max(finger.depth, finger.contact.peak if finger.contact else 0)
        return depth > _PROOF * self.background.faintest

    @property
    def known_depth(self) -> float:
        contact = self.finger.contact
        if self.finger.depth or contact is None or contact.young:
            return self.finger.depth
        return contact.peak if contact.peak > 2 * self.background.faintest else 0.0

    @property
    def unproven_level(self) -> float:
        """The bare level, if it was found with no finger to vouch for it; else 0."""
        return 0.0 if self.proven or self.down else self.background.level

    @property
    def gauge(self) -> tuple[int, int, int, bool]:
        """In counts: the bare level, the drops for a landing and for a lift; and whether down."""
        level, contact = self.background.level, self.finger.contact
        lands = self.finger.lands_above or self.background.faintest
        lifts = contact.low / 2 if contact else lands
        landing, lift = (round(level * load / (1 + load)) for load in (lands, lifts))
        return round(level), landing, lift, self.down

    def marks(self) -> tuple[float, float, float, float, float]:
        """What each frame is set against: the bare level, the least and most that a sound pad
        reads, and the band of loads in which its finger needs no looking at.
        """
        background, finger = self.background, self.finger
        level = background.level
        if self.search:
            return level, 0.0, inf, -inf, inf
        rise = background.faintest + (_UNHOOKED if finger.depth or finger.contact else 0)
        low, high = (-inf, inf) if self.outage == "dead" else finger.band
        most = inf if self.level_doubt.hand_near else background.highest * (1 + rise)
        return level, SHORTED_BELOW * level, most, low, high

    def is_only_a_leak(self, loads: Sequence[float]) -> bool:
        """Whether its first finger is too slight, beside these others, to be one."""
        contact, channel = self.finger.contact, self.channel
        if self.finger.depth or contact is None or contact.young:
            return False
        beside = sum(loads[source] for source in channel.leak.sources)
        return contact.peak < min(_UNKNOWN_LEAK * beside, 3 * channel.leak_error())

    def seek(self, now: float, first: bool = False, held: bool = False) -> None:
        self.search, self.held = BareLevel(now, first), held or self.down
        self.finger.clear(now)
        self.level_doubt.begin_again()

    def note(self, moves: Sequence[Move]) -> None:
        if len(moves) > 1:
            self.level_doubt.note_a_flutter()

    def note_a_slice(self, now: float) -> None:
        if self.judged:
            self.level_doubt.note_a_slice(now, 0.0 if self.down else now - self.finger.moved_at)

    @property
    def level_was_a_finger_s(self) -> bool:
        faint = self.known_depth < _FLUTTERING_DEPTH * self.background.faintest
        return self.judged and self.level_doubt.is_a_finger_s(faint)

    def stays_wild(self, now: float, previous: float) -> bool:
        """Takes each frame that is past its limits, with the time of the frame before."""
        self._wild_frames = self._wild_frames + 1 if self._wild_at == previous else 1
        self._wild_at = now
        return self._wild_frames >= _LASTING_FRAMES

    def mended(self, now: float) -> bool:
        return self.outage == "dead" and not self.search and now - self._wild_at > _MENDED_SECONDS

    def note_the_noise(self, usual_depth: float, usual_noise: float) -> None:
        """At each slice."""
        background, finger = self.background, self.finger
        depth, odd = max(finger.depth, usual_depth), background.noise > 4 * usual_noise
        limit = 0.45 * (depth or _ORDINARY_DEPTH) if odd else 0.9 * depth
        loud = background.faintest > limit > 0
        bare = not (finger.contact or self.level_doubt.hand_near)
        self._noisy_slices = self._noisy_slices + 1 if loud and bare else 0
        slight = 0 < finger.depth < _TREMBLING_DEPTH * background.faintest
        self.level_doubt.note_the_noise(trembles=odd and slight and self.judged)

    @property
    def noisy(self) -> bool:
        """Noise has been hiding fingers for a while."""
        return self.judged and self._noisy_slices >= _NOISY_SLICES
