"""One electrode inside an MPR121: its baseline filter, thresholds and debounce.

The datasheet names the filter's parameters without giving its steps. These are a reading of it
that agrees with public bench logs.
"""

RISING, FALLING, TOUCHED = 0x2B, 0x2F, 0x32  # each is followed by NHD, NCL and FDL
_THRESHOLDS, _DEBOUNCE = 0x41, 0x5B
_USUAL_NOISE, _MOST_NOISE = 2, 6  # in standard deviations of the noise


class Channel:
    def __init__(self, registers: bytearray, number: int) -> None:
        self._registers = registers
        self._number = number
        self.baseline = 0
        self.restart()

    def restart(self) -> None:
        self.touched = False
        self._bounces = 0
        self._filter = self._sum = self._summed = self._count = 0

    def update(self, data: int, tracking: bool) -> bool:
        """Says whether the status changed."""
        if tracking:
            self._track(data)
        if not self._crosses(self.baseline - data):
            self._bounces = 0
        elif self._bounces < self._registers[_DEBOUNCE] >> (4 if self.touched else 0) & 7:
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
        frozen = not tracking or (self.touched and not self._registers[TOUCHED + 1])
        return frozen or abs(drop) <= _USUAL_NOISE * noise + 1

    def _crosses(self, drop: float) -> bool:
        at = _THRESHOLDS + 2 * self._number
        return drop < self._registers[at + 1] if self.touched else drop > self._registers[at]

    def _track(self, data: int) -> None:
        which = TOUCHED if self.touched else RISING if data > self.baseline else FALLING
        if which != self._filter:
            self._filter, self._sum, self._summed, self._count = which, 0, 0, 0
        max_half_delta, step, count_limit, delay = self._registers[which : which + 4]
        self._sum += data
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
