"""Pads are named by seat and hand: 1L, 1R … 8R."""

from functools import lru_cache

Pad = str

SEATS = range(1, 9)


@lru_cache
def pads_of(seat: int) -> tuple[Pad, Pad]:
    return f"{seat}L", f"{seat}R"


def seat_of(pad: Pad) -> int:
    return int(pad[0])


def is_right(pad: Pad) -> bool:
    return pad[1] == "R"


def other_pad(pad: Pad) -> Pad:
    return pad[0] + ("L" if is_right(pad) else "R")


ALL_PADS = tuple(pad for seat in SEATS for pad in pads_of(seat))
