"""What answers on the bus in place of a sound MPR121."""

from doigt_sim.mpr121 import EmulatedMPR121

_THRESHOLDS = range(0x41, 0x5B)
_ECR = 0x5E


class Mute:
    """Acknowledges everything and reads as zeros: another kind of chip, or SDA held low."""

    def write(self, data: bytes) -> None:
        pass

    def read(self, register: int, length: int) -> bytes:
        return bytes(length)


class Twins:
    """Two chips at one address. The bus is open-drain, so either one's 0 wins."""

    def __init__(self, *chips: EmulatedMPR121) -> None:
        self._chips = chips

    def write(self, data: bytes) -> None:
        for chip in self._chips:
            chip.write(data)

    def read(self, register: int, length: int) -> bytes:
        first, second = (chip.read(register, length) for chip in self._chips)
        return bytes(a & b for a, b in zip(first, second, strict=True))


class _Altered:
    """A chip that reads as usual, but takes writes in its own way."""

    def __init__(self, chip: EmulatedMPR121) -> None:
        self._chip = chip

    def read(self, register: int, length: int) -> bytes:
        return self._chip.read(register, length)


class DropsThresholds(_Altered):
    """Acknowledges thresholds and drops them, as a chip that is still running does."""

    def write(self, data: bytes) -> None:
        if not data or data[0] not in _THRESHOLDS:
            self._chip.write(data)


class Tripping(_Altered):
    """With REXT shorted, a chip trips whenever it is started."""

    def write(self, data: bytes) -> None:
        self._chip.write(data)
        if self._chip.registers[_ECR] & 0x3F:
            self._chip.trip()
