"""Shares a server's connections among its clients, so that none can crowd the others out.

A newcomer is never turned away, since who it is shows only in its request. Room is made for it.
"""

import socket
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

_FEW = 8  # a browser opens six at once, which must not count against it
_TRUSTED_ADDRESSES = 64


class Limit(NamedTuple):
    each: int  # for one address
    in_all: int


@dataclass(eq=False)
class Place:
    link: socket.socket
    address: str
    since: float  # its arrival, or its last request
    staying: bool = False  # it has a heartbeat of its own, and is not pushed out


class Places:
    """For one thread. A place is free again once its socket has been closed."""

    def __init__(self, limit: Limit, seconds: float, now: Callable[[], float]) -> None:
        """A connection has `seconds` to make a request and take the answer, then the next."""
        self._limit, self._seconds, self._now = limit, seconds, now
        self._places: dict[int, Place] = {}
        self._trusted: deque[str] = deque(maxlen=_TRUSTED_ADDRESSES)

    def admit(self, link: socket.socket, address: str) -> None:
        self._places[link.fileno()] = Place(link, address, self._now())
        places = self._taken()
        counts = Counter(place.address for place in places)
        if counts[address] > self._limit.each:
            places = [place for place in places if place.address == address]
        elif len(places) <= self._limit.in_all:
            return

        def claim(place: Place) -> tuple[bool, bool, int, float]:
            crowd = max(counts[place.address], _FEW)
            return place.staying, place.address in self._trusted, -crowd, place.since

        self._hang_up(min(places, key=claim))

    def renew(self, descriptor: int, trusted: bool) -> Place | None:
        """At each request; `trusted` if it had the code. None if the place has been lost."""
        if place := self._places.get(descriptor):
            place.since = self._now()
            if trusted and place.address not in self._trusted:
                self._trusted.append(place.address)
        return place

    def let_stay(self, place: Place, limit: Limit) -> bool:
        """For a WebSocket, which keeps its place for as long as it likes."""
        staying = [other.address for other in self._taken() if other.staying]
        place.staying = len(staying) < limit.in_all and staying.count(place.address) < limit.each
        return place.staying

    def expire(self) -> None:
        """To be called about once a second."""
        for place in self._taken():
            if not place.staying and self._now() - place.since > self._seconds:
                self._hang_up(place)

    def _taken(self) -> list[Place]:
        self._places = {key: p for key, p in self._places.items() if p.link.fileno() == key}
        return list(self._places.values())

    def _hang_up(self, place: Place) -> None:
        """Its server sees the end and closes it. Closing it here would strand a pending write."""
        self._places = {key: p for key, p in self._places.items() if p is not place}
        with suppress(OSError):
            place.link.shutdown(socket.SHUT_RDWR)
