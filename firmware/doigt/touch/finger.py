"""Whether a finger is on one pad. `Landing` watches it while up, and `Lifting` while down."""

from math import inf
from typing import NamedTuple

from doigt.touch.channel import Channel
from doigt.touch.contact import SETTLED_SECONDS, Contact, smoothing_for
from doigt.touch.dating import SLOWEST_PEEL, Dated
from doigt.touch.landing import FIRST_FINGER, Landed, Landing
from doigt.touch.lifting import Lifted, Lifting

_NEXT_PLAYER_SECONDS, _FADING = 5.0, 0.96
_LIGHTEST = 0.5  # of another finger's depth: the next may be a child's


class Move(NamedTuple):
    down: bool
    at: float
    slack: float = 0.0
    doubtful: bool = False


class Finger:
    def __init__(self, channel: Channel) -> None:
        self.contact: Contact | None = None
        self.moved_at = -inf
        self.depth = 0.0  # of the last finger here
        self._channel = channel
        self._expected = 0.0  # the least depth of the next
        self._usual = 0.0  # elsewhere on the table
        self._peel: float | None = None
        self._state: Landing | Lifting = Landing(channel, -inf, 0.0, 0.0)

    @property
    def band(self) -> tuple[float, float]:
        """`step` wants only the frames whose load is outside this, which keeps a frame cheap."""
        state = self._state
        if isinstance(state, Lifting):
            return state.band
        return (-inf, state.mark) if state.rising_since == inf else (inf, -inf)

    @property
    def lands_above(self) -> float:
        return self._state.mark if isinstance(self._state, Landing) else self._expected

    @property
    def rising(self) -> bool:
        return isinstance(self._state, Landing) and self._state.rising_since < inf

    @property
    def glimpsed(self) -> bool:
        """The last slice may have held a tap too faint to be told."""
        return isinstance(self._state, Landing) and self._state.glimpsed

    @property
    def resting(self) -> bool:
        state = self._state
        return isinstance(state, Lifting) and not (state.dip or state.contact.young)

    def settled(self, now: float) -> float:
        """No move before this time is still to be told."""
        state = self._state
        if isinstance(state, Landing):
            return min(now, state.rising_since)
        # Half of a fall can be over before it looks like one.
        smoothing = smoothing_for(state.contact.roughness)
        peel = (SLOWEST_PEEL if smoothing else 0.0) if self._peel is None else self._peel
        return (state.dip.since if state.dip else now) - smoothing / 2 - peel / 4

    def clear(self, now: float) -> None:
        """Forgets any finger, but not what fingers are like here."""
        self.contact, self.moved_at = None, max(self.moved_at, now)
        self._state = Landing(self._channel, self.moved_at, 0.0, self._next_depth())

    def forget_depth(self) -> None:
        self.depth = self._expected = 0.0

    def slice(self, now: float, load: float, spread: float, usual: float) -> list[Move]:
        """Ten times a second. `usual` is the depth of a finger elsewhere on the table."""
        state, self._usual = self._state, usual
        if isinstance(state, Lifting):
            return self._lift(state, state.slice(now, load, spread))
        if now - self.moved_at > _NEXT_PLAYER_SECONDS:
            self._expected = max(_FADING * self._expected, _LIGHTEST * self.depth)
        return self._land(state.slice(now, load, spread, self._next_depth()))

    def step(self, now: float, load: float, eager: bool) -> list[Move]:
        """`eager` reports a landing at its first sign, and so dates it roughly."""
        state = self._state
        if isinstance(state, Lifting):
            return self._lift(state, state.step(now, load))
        return self._land(state.step(now, load, eager))

    def finish(self, now: float) -> list[Move]:
        """There will be no more frames."""
        state = self._state
        return self._lift(state, state.finish(now)) if isinstance(state, Lifting) else []

    def _next_depth(self) -> float:
        # Whatever this pad has seen, no finger is far lighter than the others at the table.
        return max(self._expected, _LIGHTEST * 0.75 * self._usual)

    def _land(self, landed: Landed | None) -> list[Move]:
        if landed is None:
            return []
        self.contact = landed.contact
        self._state = Lifting(self._channel, landed.contact)
        return [self._move(True, landed.dated, landed.doubtful)]

    def _lift(self, state: Lifting, lifted: Lifted | None) -> list[Move]:
        if lifted is None:
            return []
        contact, channel = state.contact, self._channel
        self._remember(contact, lifted)
        moves = [self._move(False, lifted.dated, lifted.doubtful)]
        if lifted.back is None:
            self.contact = None
            self._state = Landing(channel, self.moved_at, lifted.floor, self._next_depth())
            if lifted.doubtful:
                self._state.doubt_the_floor()
            return moves
        if not lifted.unchanged:
            contact = Contact(lifted.back.at, channel.values(inf)[0], channel.roughness)
        contact.since = lifted.back.at
        return moves + self._land(Landed(lifted.back, contact, lifted.doubtful))

    def _remember(self, contact: Contact, lifted: Lifted) -> None:
        channel = self._channel
        channel.roughness = contact.roughness
        real = contact.peak > FIRST_FINGER * channel.background.faintest
        if real and not (lifted.doubtful and self.depth):
            settled = lifted.dated.at - contact.since > SETTLED_SECONDS
            self.depth = self._expected = max(contact.peak, 0 if settled else 0.85 * self._expected)
        if not (lifted.doubtful or lifted.unchanged):
            self._peel = max(lifted.dated.took, 0.8 * (self._peel or 0))
            channel.background.lifted_to(lifted.floor, channel.leak_error())

    def _move(self, down: bool, dated: Dated, doubtful: bool) -> Move:
        self.moved_at = max(self.moved_at, dated.at)
        return Move(down, self.moved_at, dated.slack, doubtful)
