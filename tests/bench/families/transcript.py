"""An evening as those at the table lived it, a line for each thing heard, shown or done."""

from doigt.show.screen import Screen
from tests.people.parts import Panel
from tests.people.tunes import Ear, begins_a_count, is_tick


class Transcript:
    def __init__(self, evening, with_display=False):
        self._evening, self._now = evening, evening.table.clock.now
        self._lines = []
        self._ear = Ear(wordless=not evening.table.has_voice)
        evening.on_note = self._note
        evening.table.ears.append(self)
        if with_display and evening.table.has_display:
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
        elif told := self._ear.note(sound):
            self._lines.append((sound.began, f"♪ {told.sense.name.lower()}"))
        elif begins_a_count(sound):
            self._lines.append((sound.began, "♪ pip"))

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
