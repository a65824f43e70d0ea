"""How a family makes a call: on the table's beat, or when the caller likes."""

from functools import partial
from math import inf

from doigt.referee.pads import is_right
from doigt.show.tunes import ARMED, TICK_HERTZ
from tests.people.scene import SeenCall, Stage
from tests.people.tunes import begins_a_count, is_note, is_tick, semitone

_SLOWEST_TEMPO_SECONDS = 1.2
_SEEN_AFTER_SECONDS = 0.3  # the beat, when people count the fingers
_GLANCE_SECONDS = 0.05
_LONGEST_WINK_SECONDS = 0.15
_BREATH_SECONDS = 0.15  # the end of the thinking, in which the caller's finger may lead the word
_ALL_HAVE_MOVED_SECONDS = 0.75  # after the word
_EXPECTS_A_COUNT_SECONDS = 2.0
_NEXT_PIP_SECONDS = 1.0  # of the same count, at most
_OBJECTS_TO_A_STRAY = 0.9


def callers_light(lit):
    """The seat whose light is blue, or else the only one lit."""
    blue = {seat for seat, (red, green, blue) in lit.items() if blue > 2 * max(red, green)}
    return min(seats) if len(seats := blue or set(lit)) == 1 else None


class Calls:
    def __init__(self, family, table):
        self.shout = None  # the last
        self._family, self._scene = family, family.scene
        self._table, self._clock = table, table.clock

    def _later(self, seconds, action):
        self._clock.at(self._clock.now() + seconds, action)

    def _choose(self, beat, move):
        """Each player decides, and `move` gives the script by which they lift."""
        self.shout = None
        for person in self._family.players:
            if not person.busy:
                lifted, number = person.choose()
                person.do(move(person, lifted))
                if person.seat == self._scene.caller:
                    self.shout = SeenCall(beat, person.seat, number, self._scene.double)

    def _count_by_eye(self, shout):
        down = [pad for person in self._family.players for pad in person.hands.down]
        right = sum(map(is_right, down))
        shout.fingers = (len(down) - right, right) if self._scene.double else (len(down),)
        self._scene.shouts.append(shout)
        self._scene.note(shout.caller, f"called {shout.number}; fingers left: {shout.fingers}")

    def _move_on(self):
        scene, shout = self._scene, self.shout
        scene.stage = Stage.BETWEEN
        for person in self._family.players:
            if shout and person.seat == shout.caller:
                person.do(person.answering(shout))
            elif not person.busy:
                person.do(person.resting(1.3 * person.reaction(), careless=True))
        scene.caller = scene.after(scene.caller)
        self._family.after_a_call()
        if shout:
            self._family.await_the_verdict(shout)


class OnTheBeat(Calls):
    def __init__(self, family, table):
        super().__init__(family, table)
        self._ticks = []
        self._glimpses = [{}, {}]

    def begins(self, sound):
        if is_tick(sound):
            self._tick(sound.began)

    def ends(self, sound):
        tone = semitone(sound.hertz) == semitone(TICK_HERTZ) and not is_tick(sound)
        if tone and self._scene.stage is Stage.COUNTING:
            self._move_on()

    def _tick(self, at):
        scene, ticks = self._scene, self._ticks
        gap = at - ticks[-1] if ticks else _SLOWEST_TEMPO_SECONDS
        uneven = len(ticks) > 1 and abs(gap - ticks[-1] + ticks[-2]) > 0.05
        if gap >= _SLOWEST_TEMPO_SECONDS or len(ticks) == 4 or uneven:
            ticks.clear()
        ticks.append(at)
        scene.moved_on_at = at
        if scene.arguing or len(ticks) == 4:
            return
        if scene.stage is not Stage.SCORES:
            scene.stage = Stage.COUNTING
        self._later(_SLOWEST_TEMPO_SECONDS, partial(self._unless_ticking, at))
        if len(ticks) == 2:
            self._table.tense([at + gap], at + 2 * gap)
            self._clock.at(at + 0.05, partial(self._glance, 0))
            self._clock.at(at + 0.2, partial(self._glance, 1))
        elif len(ticks) == 3:
            self._see_who_plays()
            self._choose(at + gap, lambda person, lifted: person.playing(at + gap, lifted))
            self._clock.at(at + gap + _SEEN_AFTER_SECONDS, partial(self._look, self.shout))

    def _unless_ticking(self, last):
        if self._ticks[-1:] == [last] and self._scene.stage is Stage.COUNTING:
            self._scene.stage = Stage.BETWEEN
            self._family.get_ready()

    def _glance(self, which):
        self._glimpses[which] = self._table.lights()

    def _see_who_plays(self):
        """The players' lights flash on a tick, and the caller's is lit between ticks."""
        scene, (flashed, lit) = self._scene, self._glimpses
        if flashed and (caller := callers_light(lit)) and scene.stage is not Stage.DARK:
            scene.seats, scene.caller, scene.stage = {*flashed, caller}, caller, Stage.COUNTING
            self._family.leave_out_the_rest()

    def _look(self, shout):
        if len(self._ticks) == 4 and shout and shout is self.shout:
            self._count_by_eye(shout)


class WhenTheyLike(Calls):
    """The caller sees that all are ready, thinks, and says a number. The others react to it."""

    def __init__(self, family, table, random):
        super().__init__(family, table)
        self._random = random
        self._quiet_from = self._counts_until = self._last_pip = 0.0
        self._lit = None, 0.0  # whose light is on, and since when
        self._ready_since = self._thinking = self._armed_at = None
        self._glance()

    def begins(self, sound):
        if is_note(sound, ARMED[0]):
            self._armed_at = sound.began
            return
        self._quiet_from = max(self._quiet_from, sound.ends)
        if begins_a_count(sound):
            self._counted()

    def ends(self, sound):
        if sound.sentence:
            self._quiet_from = min(self._quiet_from, self._clock.now())

    def _counted(self):
        scene, now = self._scene, self._clock.now()
        expected, another = now < self._counts_until, now > self._last_pip + _NEXT_PIP_SECONDS
        self._counts_until, self._last_pip, self._armed_at = 0.0, now, None
        if expected and scene.stage is Stage.COUNTING:
            self._look(self.shout)
            self._move_on()
        elif another and not expected and scene.stage is Stage.BETWEEN:
            self._object_to_a_stray()

    def _glance(self):
        self._later(_GLANCE_SECONDS, self._glance)
        scene, now = self._scene, self._clock.now()
        if now < self._counts_until or not self._all_ready():
            self._ready_since = self._thinking = scene.invited = None
            self._lit = None, now
            return
        self._ready_since = self._ready_since or now
        if (lit := callers_light(self._table.lights())) != self._lit[0]:
            self._lit = lit, now
        if steady := lit is not None and now - self._lit[1] > _LONGEST_WINK_SECONDS:
            scene.caller, scene.seats = lit, scene.seats | {lit}
        caller = self._family.people.get(scene.caller)
        if caller is None or not caller.here:
            return
        self._thinking = self._thinking or caller.thinking()
        invited_at = self._lit[1] if steady else self._armed_at
        scene.invited = caller.seat if invited_at else None
        since = max(self._ready_since, self._quiet_from)
        if self._thinking.looks:
            since = max(since, invited_at or inf)
        if now >= since + self._thinking.seconds - _BREATH_SECONDS:
            self._call(now)

    def _all_ready(self):
        scene, players = self._scene, self._family.players
        if scene.stage is not Stage.BETWEEN or scene.arguing or len(players) < len(scene.seats):
            return False
        return all(not p.busy and len(p.hands.down) == 1 + scene.both_pads for p in players)

    def _call(self, now):
        scene = self._scene
        scene.stage, scene.moved_on_at = Stage.COUNTING, now
        self._family.leave_out_the_rest()
        word = now + _BREATH_SECONDS
        self._table.tense([], word)
        self._choose(word, lambda person, lifted: person.following(word, lifted))
        self._counts_until = word + _EXPECTS_A_COUNT_SECONDS
        self._later(
            _BREATH_SECONDS + _ALL_HAVE_MOVED_SECONDS, partial(self._unless_counted, self.shout)
        )
        self._later(
            _BREATH_SECONDS + _EXPECTS_A_COUNT_SECONDS, partial(self._unnoticed, self.shout)
        )

    def _look(self, shout):
        if shout and not shout.fingers:
            self._count_by_eye(shout)

    def _unless_counted(self, shout):
        scene = self._scene
        if shout and shout is self.shout and scene.stage is Stage.COUNTING and self._all_down():
            self._look(shout)
            self._counts_until += 2 * _EXPECTS_A_COUNT_SECONDS
            shout.all_stayed = True
            self._move_on()

    def _all_down(self):
        return all(len(p.hands.down) == 1 + self._scene.both_pads for p in self._family.players)

    def _unnoticed(self, shout):
        """The same player calls again."""
        if shout is self.shout and self._scene.stage is Stage.COUNTING:
            self._look(shout)
            self._scene.stage = Stage.BETWEEN
            self._family.get_ready()

    def _object_to_a_stray(self):
        self.shout = None
        self._scene.note(None, "the table counts, but nobody had called")
        free = [person for person in self._family.players if not person.busy]
        for person in free:
            person.get_ready()
        free = [person for person in free if person.seat != self._scene.caller]  # or it is a claim
        if free and not self._scene.arguing and self._random.random() < _OBJECTS_TO_A_STRAY:
            objector = max(free, key=lambda person: person.habits.reads + self._random.random())
            objector.do(objector.objecting(founded=True))
