"""How long an I2C transfer holds the bus."""

from functools import cache


@cache
def wire_seconds(written: int, read: int, hertz: float) -> float:
    """Nine bits a byte, an address byte each way, and a bit for each start and stop."""
    phases = bool(written or not read) + bool(read)
    return (9 * (written + read + phases) + phases + 1) / hertz
