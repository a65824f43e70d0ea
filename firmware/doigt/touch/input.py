"""One pad's input: passes on its finger's moves, or says why it cannot be believed."""

from collections.abc import Callable
from math import inf

from doigt.referee.pads import Pad
from doigt.referee.signals import Edge, Gap, Outage, PadsBack, PadsOut, Signal
from doigt.touch import quantities as q
from doigt.touch.bare import BareLevel
from doigt.touch.channel import Channel
from doigt.touch.dating import Date
from doigt.touch.finger import Finger
from doigt.touch.history import Slice
from doigt.touch.noise import in_a_burst
from doigt.touch.power_on import CALM

_LASTING_FRAMES = 3
_NOISY_SLICES = 8


class Input:
    def __init__(
        self, pad: Pad, channel: Channel, sensor: str, tell: Callable[[Signal], None]
    ) -> None:
        self.pad, self.channel, self.model = pad, channel, channel.model
        self.finger = Finger(channel, self._pass_on)
        self.bare = BareLevel(self.finger)
        self.moved_at = -inf  # of the last landing or lift
        self.outage: Outage | None = None
        self.suspect_until = -inf  # it may be noisy, which only quick frames can tell
        self._sensor, self._tell = sensor, tell
        self._out_of_range, self._out_of_range_at = 0, -inf  # frames running, and the last
        self._noisy_slices = 0
        self._unhooked_from = 0.0  # the bare level before its lead seemed to fall off

    @property
    def down(self) -> bool:
        return self.finger.contact is not None or self.model.bare_is == "covered"

    @property
    def gauge(self) -> tuple[int, int, int, bool]:
        """In counts: the bare level, the drops for a landing and for a lift; and whether down."""
        level, contact = self.model.bare, self.finger.contact
        lands = lifts = self.finger.rise.work_out_the_mark()
        if contact:
            lifts = self.channel.chip.hover * contact.depth
            lands = lifts + q.RISE * contact.depth
        landing, lift = (round(level * load / (1 + load)) for load in (lands, lifts))
        return round(level), landing, lift, self.down

    @property
    def band(self) -> tuple[float, float]:
        """The loads that need no looking at."""
        if self.model.bare_is != "known":
            return -inf, inf
        low, high = self.finger.band
        return max(low, -2 * self.model.faintest), high

    def settled(self, now: float) -> float:
        """No move before this time is still to be told."""
        covered = self.model.bare_is == "covered"
        return now - CALM - q.SLICE if covered else self.finger.settled(now)

    def untouched(self, since: float) -> bool:
        finger = self.finger
        moved = finger.contact or finger.changing or finger.moved_at > since
        return self.model.bare_is == "known" and not (moved or self.outage)

    def step(self, now: float, previous: float, load: float, between_calls: bool) -> None:
        if now == self._out_of_range_at:  # shorted
            return
        if not (load < -q.UNHOOKED and self._unhooked(load)):
            self.finger.step(now, between_calls)
        elif self._stays_out_of_range(now, previous):
            self._unhooked_from = self._unhooked_from or self.model.bare
            self._put_out("dead")
            self.bare.jump(now, load)

    def short(self, now: float, previous: float) -> None:
        """Takes a frame whose level is all but zero."""
        if self._stays_out_of_range(now, previous):
            self._put_out("dead")
            self.bare.let_go(now)

    def slice(self, now: float, latest: Slice, leaked: float) -> None:
        if now - self._out_of_range_at < 2 * q.SLICE:
            return
        if self.model.bare_is == "known":
            self._watch_the_noise(now, latest)
            self.finger.slice(now, latest)
        self.bare.slice(now, latest, leaked)
        if self.outage == "dead":
            self._mend(now, latest.mean)

    def tell_if_down(self, now: float) -> None:
        if self.down:
            self.finger.tell(True, Date(now))

    def _pass_on(self, down: bool, date: Date, doubtful: bool) -> None:
        before, self.moved_at = self.moved_at, date.at
        if self.outage:
            return
        if date.at - before < 2 * q.TAP and self.model.roughness > q.ROUGH:
            self._tell(Gap((self.pad,), before, date.at))  # its hum may have hidden another tap
        self._tell(Edge(self.pad, down, date.at, date.slack, doubtful))

    def _unhooked(self, load: float) -> bool:
        """A lead that falls off takes its pad's capacitance with it, all at once."""
        channel, margin = self.channel, self._margin()
        before = max(row[channel.column] for row in channel.history.loads[-2 * _LASTING_FRAMES :])
        # The bare level may lately have been taken under something, which has now gone.
        under_bare = load < -channel.chip.hidden - q.UNHOOKED - margin
        return self.bare.proven and under_bare and before > -margin

    def _margin(self) -> float:
        return self.model.faintest + q.LEAK_SIGMAS * self.channel.leak_error()

    def _stays_out_of_range(self, now: float, previous: float) -> bool:
        self._out_of_range = self._out_of_range + 1 if self._out_of_range_at == previous else 1
        self._out_of_range_at = now
        return self._out_of_range >= _LASTING_FRAMES

    def _mend(self, now: float, load: float) -> None:
        """An unhooked pad works if its lead comes back, or if it feels a finger after all."""
        contact, model = self.finger.contact, self.model
        if self._unhooked_from:
            if contact is None or now - self.channel.landed_at < q.FLINCH:
                return
            lead, chip = model.bare / self._unhooked_from - 1, self.channel.chip
            if load > lead - self._margin():
                # More than that may be a deep finger on a lead that is still off.
                if load > lead + self.finger.rise.work_out_the_mark():
                    chip.hidden = max(chip.hidden, lead)
                self.bare.jump(now, lead)
            self._unhooked_from = 0.0
        self._give_back(now)

    def _watch_the_noise(self, now: float, latest: Slice) -> None:
        model, finger, margin = self.model, self.finger, 2 * q.SLICE
        depth = max(model.depth, self.channel.chip.expected)
        if latest.spread > 2 * model.noise and in_a_burst(self.channel, now, depth):
            # It may have begun in the slice before, and may go on unseen in the next.
            self.channel.burst_until, self.suspect_until = now + margin, now + q.FLINCH
            if not self.outage:
                self._tell(Gap((self.pad,), now - margin, now + margin))
            if self.channel.landed_at > now - margin:
                self.bare.let_go(now)
        elif not self.down and now > max(finger.moved_at + margin, self.channel.burst_until):
            if latest.spread > model.faintest:
                self.suspect_until = now + margin
            most = 2 * model.noise + q.ONE_COUNT  # a passing hand is no noise
            if latest.mean < model.faintest or latest.spread < model.noise:
                model.learn_noise(model.noise + (min(latest.spread, most) - model.noise) / 10)
        hides_fingers = now < self.channel.burst_until or model.faintest > (depth or inf)
        self._noisy_slices += 1 if hides_fingers else -1
        self._noisy_slices = max(0, min(self._noisy_slices, _NOISY_SLICES))
        if self._noisy_slices == _NOISY_SLICES and not self.outage:
            self._put_out("noisy")
        elif self._noisy_slices == 0 and self.outage == "noisy":
            self._give_back(now)

    def _put_out(self, cause: Outage) -> None:
        if self.outage != cause:
            self.outage = cause
            self._tell(PadsOut((self.pad,), cause, self._sensor))

    def _give_back(self, now: float) -> None:
        self.outage = None
        self._tell(PadsBack((self.pad,)))
        self.tell_if_down(now)
