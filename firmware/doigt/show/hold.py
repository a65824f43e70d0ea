"""Keeps the table waiting for a sound to end."""

from math import inf

from doigt.runtime.ports import Post
from doigt.table.inputs import Busy


class Hold:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._until = -inf

    def until(self, time: float, now: float) -> None:
        """A time gone by lets the table go."""
        if time != self._until and max(time, self._until) > now:
            self._post(Busy(max(time, now)))
        self._until = time
