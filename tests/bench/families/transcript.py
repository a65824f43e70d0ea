"""An evening as those at the table lived it, a line for each thing heard, shown or done."""

from doigt.show.screen import Screen
from tests.people.family import is_tick
from tests.people.meaning import Ear
from tests.people.parts import Panel


class Transcript:
    def __init__(self, evening, with_display=False):
        self._evening, self._now = evening, evening.table.clock.now
        self._lines = []
        self._ear = Ear()
        evening.on_note = self._note
        evening.table.ears.append(self)
        if with_display and evening.plan.display:
            evening.table.watchers.append(Screen(Panel(self._shown)))
        for seat, person in evening.family.people.items():
            self._note(seat, f"taps with {person.habits.tapping}")

    def _note(self, seat, text):
        person = self._evening.family.people.get(seat)
        who = f"seat {seat}, aged {person.habits.age}, " if person else ""
        self._lines.append((self._now(), f"      ({who}{text})"))

    def _shown(self, words):
        self._lines.append((self._now(), f"   [{' | '.join(words)}]"))

    def begins(self, sound):
        if not sound.sentence and is_tick(sound):
            self._lines.append((sound.began, "tick"))

    def ends(self, sound):
        if sound.sentence:
            cut = f" CUT at {sound.heard:.0%}" * (sound.heard < 1)
            self._lines.append((sound.began, f"“{sound.sentence}” {sound.lasts:.1f} s{cut}"))
        elif sense := self._ear.note(sound.hertz, sound.began, sound.ends):
            self._lines.append((sound.began, f"♪ {sense.name.lower()}"))

    def text(self, since=0.0, until=float("inf")):
        lines = []
        for at, line in sorted(self._lines, key=lambda each: each[0]):
            if not since <= at <= until:
                continue
            if line == "tick" and lines and lines[-1].endswith("tick"):
                lines[-1] += " tick"
            else:
                lines.append(f"{at:7.1f}  {line}")
        return "\n".join(lines)
