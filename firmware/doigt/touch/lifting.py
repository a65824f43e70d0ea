"""A pad with a finger on it: the dips in its load, and which of them are lifts."""

from math import inf
from typing import NamedTuple

from doigt.referee.timing import BOUNCE_MS
from doigt.touch.channel import Channel
from doigt.touch.contact import SETTLED_SECONDS, Contact, smoothing_for
from doigt.touch.dating import Dated, date_landing, date_lift
from doigt.touch.dip import FEINT_SECONDS, Dip, Finding
from doigt.touch.history import HUM_SECONDS, TREMOR_SECONDS, mean_and_spread, share_of

_STIRRING = 0.7  # of its recent load: under this, a finger is looked at
_A_MOMENT = 0.11
_DATED_WITHIN = 0.02
_FALLEN, _FALLEN_FAST = 0.64, 0.72  # of its load a moment ago: no wander is this quick
_NO_HOVER = 0.5  # of a finger's full depth
_CLEAR = 2  # times the faintest load
_GONE, _GONE_SLICES = 0.3, 4


class Lifted(NamedTuple):
    dated: Dated
    floor: float
    doubtful: bool
    back: Dated | None = None  # it is down again already
    unchanged: bool = False  # it hardly left, and will rest as it did


class Lifting:
    def __init__(self, channel: Channel, contact: Contact) -> None:
        self.contact = contact
        self.dip: Dip | None = None
        self._channel = channel
        self._gone_slices = 0

    @property
    def band(self) -> tuple[float, float]:
        contact = self.contact
        if self.dip or contact.young:
            return inf, -inf
        return _STIRRING * contact.recent, contact.ruffled_above

    def slice(self, now: float, load: float, spread: float) -> Lifted | None:
        contact = self.contact
        if self.dip or now - contact.since < TREMOR_SECONDS + HUM_SECONDS:
            return None
        if load > self._channel.background.faintest / 2 and share_of(load, contact.peak) > _GONE:
            self._gone_slices = 0
            contact.rest(load, spread)
            return None
        # A finger that leaves over a second or more makes no dip.
        self._gone_slices += 1
        if self._gone_slices < _GONE_SLICES:
            return None
        return Lifted(Dated(now - _GONE_SLICES * TREMOR_SECONDS), load, doubtful=True)

    def step(self, now: float, load: float) -> Lifted | None:
        contact = self.contact
        if load > contact.ruffled_above:
            contact.ruffle()
        smoothing = smoothing_for(contact.roughness)
        smooth = self._channel.mean(now, smoothing) if smoothing else load
        if self.dip:
            return self._follow(self.dip, now, smooth, smoothing)
        if smooth < _STIRRING * contact.recent:
            self._look_for_a_fall(now - smoothing / 2, smooth, smoothing)
        elif contact.young:
            contact.press(smooth)
        return None

    def finish(self, now: float) -> Lifted | None:
        """There will be no more frames."""
        return self._lasted(self.dip, now, patient=False) if self.dip else None

    def _look_for_a_fall(self, at: float, load: float, smoothing: float) -> None:
        channel, contact = self._channel, self.contact
        since = at - _A_MOMENT - TREMOR_SECONDS
        before = echo = contact.recent
        if since > contact.since + HUM_SECONDS:
            before = channel.between(since, at - _A_MOMENT)
            # One tremor ago, so that a trough is set against a trough.
            then = at - TREMOR_SECONDS
            echo = channel.between(then - smoothing / 2, then + smoothing / 2)
        # Under a leak that is larger than we think, a lift looks shallower than it is.
        doubt = min(channel.leak_error() / 5, before / 15) + contact.roughness**2 * before / 2
        if share_of(load - doubt, before) < _FALLEN and share_of(load - doubt, echo) < _FALLEN_FAST:
            self.dip = Dip(at, min(before, contact.low), load, contact)

    def _follow(self, dip: Dip, now: float, load: float, smoothing: float) -> Lifted | None:
        dip.follow(now, load)
        faintest = self._channel.background.faintest
        # A neighbour's move, through a leak that is not yet known, can look like a return.
        if dip.is_over(load, faintest) and dip.is_over(
            load - self._channel.leak_error(since=dip.lowest_at), faintest
        ):
            return self._came_back(dip, now, load, smoothing)
        if now - dip.since >= FEINT_SECONDS:
            return self._lasted(dip, now, patient=now - dip.since < 2 * FEINT_SECONDS)
        flat = HUM_SECONDS + smoothing
        if now - dip.lowest_at >= flat and load < dip.surely_off_below:
            floor = self._channel.mean(now, flat)
            if self._at_its_lowest(dip, now, floor) is Finding.OFF:
                return Lifted(self._date(dip, floor), floor, doubtful=False)
        return None

    def _came_back(self, dip: Dip, now: float, load: float, smoothing: float) -> Lifted | None:
        self.dip = None
        floor, lasted = dip.lowest, now - dip.since
        if smoothing:
            width = min(TREMOR_SECONDS, max(smoothing, lasted / 2 - HUM_SECONDS))
            floor = min(self._channel.curve(dip.since, width).values)
        finding = self._at_its_lowest(dip, now, floor)
        # Or a trough of tremor. Anything longer may be the gap between two taps.
        bounce = lasted < (2 * HUM_SECONDS if smoothing else BOUNCE_MS / 1000)
        if finding is Finding.ON or (bounce and smoothing and finding is Finding.UNSURE):
            return None
        doubtful = finding is Finding.UNSURE and not bounce
        dated = self._date(dip, floor)
        # The finger is still coming down, so take it to be as deep as it was.
        span = (floor, min(dip.before, 2 * load - floor))
        back = date_landing(self._channel, now, dated.at, span, smoothing)
        return Lifted(dated, floor, doubtful, back, unchanged=doubtful or bounce)

    def _at_its_lowest(self, dip: Dip, now: float, floor: float) -> Finding:
        channel, contact = self._channel, self.contact
        finding = dip.at_its_lowest(now, floor, self._doubt(dip))
        # A finger that was never well clear of the noise may have been resting since power-on.
        unsure = contact.peak < _CLEAR * channel.background.faintest or channel.in_a_burst(
            now, dip.before / 2, contact.roughness
        )
        return Finding.UNSURE if finding is Finding.OFF and unsure else finding

    def _lasted(self, dip: Dip, now: float, patient: bool) -> Lifted | None:
        since = max(now - 2.5 * TREMOR_SECONDS, dip.since)
        means = self._channel.curve(since, TREMOR_SECONDS).values
        finding = dip.at_length(max(means), means[-1], self._doubt(dip))
        if finding is Finding.UNSURE and self._too_high_to_hover(dip, now):
            finding = Finding.ON
        if finding is Finding.ON:
            self.dip = None
        if finding is Finding.ON or (finding is Finding.UNSURE and patient):
            return None
        dated = dip.dated = dip.dated or self._date(dip, means[-1])
        # The dip may have begun as a mere wander, and a feint has its time from the fall itself.
        if patient and now - dated.at < FEINT_SECONDS - _DATED_WITHIN:
            return None
        return Lifted(dated, means[-1], doubtful=finding is Finding.UNSURE)

    def _too_high_to_hover(self, dip: Dip, now: float) -> bool:
        """And still as restless as it was: a hovering hand is quieter."""
        contact = self.contact
        load, spread = mean_and_spread(self._channel.values(now - TREMOR_SECONDS))
        settled = dip.since - contact.landed_at > SETTLED_SECONDS
        high = load - self._channel.leak_error() / 2 > _NO_HOVER * contact.peak
        return settled and high and spread > contact.roughness * load / 2

    def _doubt(self, dip: Dip) -> float:
        """How far off a dip's floor may be, against the load before it."""
        channel = self._channel
        changed = channel.leak_error(since=dip.since - _A_MOMENT)
        return channel.background.noise + changed + channel.leak_error() / 2

    def _date(self, dip: Dip, floor: float) -> Dated:
        smoothing = smoothing_for(self.contact.roughness)
        span = (dip.before, floor)
        return date_lift(self._channel, dip.since, self.contact.since, span, smoothing)
