"""One electrode inside an MPR121: its baseline filter, thresholds and debounce.

The datasheet names the filter's parameters without giving its steps. These are a reading of it
that agrees with public bench logs.
"""

_RISING, _FALLING, _TOUCHED = 0x2B, 0x2F, 0x32  # each filter's registers: MHD, NHD, NCL and FDL
_THRESHOLDS, _DEBOUNCE = 0x41, 0x5B
_USUAL_NOISE, _MOST_NOISE = 2, 6  # in standard deviations of the noise


class Channel:
    def __init__(self, number: int) -> None:
        self._number = number
        self.baseline = 0

    def start(self, registers: bytearray) -> None:
        """Takes its settings, which cannot change while the chip runs."""
        self._rising, self._falling, self._while_touched = (
            tuple(registers[at : at + 4]) for at in (_RISING, _FALLING, _TOUCHED)
        )
        at = _THRESHOLDS + 2 * self._number
        self._touch, self._release = registers[at : at + 2]
        self._touch_debounce = registers[_DEBOUNCE] & 7
        self._release_debounce = registers[_DEBOUNCE] >> 4 & 7
        self._holds_baseline = not registers[_TOUCHED + 1]  # while it is touched
        self.touched = False
        self._filter: tuple[int, ...] = ()
        self._bounces = self._sum = self._summed = self._count = 0

    def update(self, level: int, tracking: bool) -> bool:
        """Says whether the status changed."""
        if tracking and self.touched and self._holds_baseline:
            self._filter = self._while_touched
        elif tracking:
            self._track(level)
        if not self._crosses(self.baseline - level):
            self._bounces = 0
        elif self._bounces < (self._release_debounce if self.touched else self._touch_debounce):
            self._bounces += 1
        else:
            self.touched, self._bounces = not self.touched, 0
            return True
        return False

    def settled(self, level: float, noise: float, tracking: bool) -> bool:
        """Whether further updates at this level could change nothing but the noise."""
        drop, reach = self.baseline - level, _MOST_NOISE * noise + 1
        if self._crosses(drop - reach) or self._crosses(drop + reach):
            return False
        frozen = not tracking or (self.touched and self._holds_baseline)
        return frozen or abs(drop) <= _USUAL_NOISE * noise + 1

    def _crosses(self, drop: float) -> bool:
        return drop < self._release if self.touched else drop > self._touch

    def _track(self, level: int) -> None:
        untouched = self._rising if level > self.baseline else self._falling
        settings = self._while_touched if self.touched else untouched
        if settings is not self._filter:
            self._filter, self._sum, self._summed, self._count = settings, 0, 0, 0
        max_half_delta, step, count_limit, delay = settings
        self._sum += level
        self._summed += 1
        if self._summed <= delay:
            return
        gap = round(self._sum / self._summed) - self.baseline
        self._sum = self._summed = 0
        if not self.touched and abs(gap) <= 2 * max_half_delta:
            self.baseline += gap
            self._count = 0
        elif self._count < count_limit:
            self._count += 1
        else:
            self.baseline = min(1023, max(0, self.baseline + step * ((gap > 0) - (gap < 0))))
            self._count = 0
