"""When the next call may begin, and how fast it is counted in. People set the pace."""

from math import inf

from msgspec.structs import replace

from doigt.game import Outcome
from doigt.referee.timing import COUNT_IN_BEATS, Timing
from doigt.table.call import Counted, Disputed
from doigt.table.match import Call, Match
from doigt.table.state import State

LOOK_SECONDS = 1.0  # at the count, however soon everyone is ready
_REST_SECONDS = {"beat": 0.5, "caller": 0.4}
_LANDED_SECONDS = 0.1
_BOX_REST_SECONDS = 0.8  # the second fingers of a double may still be on their way
# After a verdict worth talking about: if someone has moved since, and if nobody has.
_TAKE_IN_SECONDS = {"beat": (2.0, 4.0), "caller": (0.5, 1.5)}
_OBJECT_SECONDS = 4.0  # to what was done from a screen
_LESSON_CALLS, _LESSON_SLOWER = 3, 1.25
_FASTEST_SHARE, _FASTEST_TEMPO = 0.65, 300


def timing_now(state: State) -> Timing:
    """Timing is always practised on a beat."""
    match, options = state.match, state.options
    drill = state.start.practice and not isinstance(match, Match)
    timing = options.timing.started_by("beat" if drill else options.start)
    if timing.start == "caller" or not isinstance(match, Match):
        return timing
    tempo = float(timing.tempo)
    if state.start.teaching and match.length < _LESSON_CALLS:
        tempo *= _LESSON_SLOWER
    elif options.pace == "faster":
        at_first = len(match.setup.deck) - len(match.setup.players) - 1
        left = len(match.game.draw_pile) / at_first
        share = _FASTEST_SHARE + (1 - _FASTEST_SHARE) * left
        tempo = max(tempo * share, min(tempo, _FASTEST_TEMPO))
    return replace(timing, tempo=round(tempo))


def at_rest(state: State, since: float = -inf, missed: Call | None = None) -> float | None:
    """When the right fingers will have rested long enough. None while they are not all down.

    After a plain miss people are in the rhythm, and only its caller's landing could be a tap.
    """
    ready, presence = state.readiness(), state.presence
    if not ready.ready or any(pad in state.fingers.leaving for pad in ready.pads):
        return None
    start = timing_now(state).start
    box = start == "beat" and not (state.match.card or state.start.practice)
    rest = _BOX_REST_SECONDS if box else _REST_SECONDS[start]
    slow = (missed.announcer,) if missed and missed.announcer and missed.plain_miss else state.seats
    return max(
        max(since, presence.moved_at(slow)) + rest,
        presence.moved_at(state.seats) + _LANDED_SECONDS,
        presence.knocks_over_at(state.people),
    )


def nobody_played(state: State, counted: Counted) -> bool:
    """No person has moved since the call was armed, so it may have been counted in to nobody."""
    if state.start.scripted or not state.people or counted.call.number is not None:
        return False
    return state.presence.moved_at(state.people) < counted.struck.armed.at


def deserted(state: State) -> bool:
    """People seem to have stopped playing, so no other call begins until somebody moves.

    Everyone may have chosen to stay, once. But after a hit they are likelier to be talking.
    """
    judged, before = state.judged, state.match.previous
    if not (judged and judged.still and judged.counted and nobody_played(state, judged.counted)):
        return False
    after_a_hit = before and isinstance(before.entry, Call) and before.entry.outcome is Outcome.HIT
    return state.keyed is None and bool(judged.still > 1 or after_a_hit)


def earliest_call(state: State) -> float:
    """Leaves time for what the table has to say, and for people's answer to the last verdict."""
    timing, last, judged = timing_now(state), state.last, state.judged
    times = [state.breath_until, state.busy_until]
    if isinstance(last, Disputed) and last.overruled:
        times.append(last.at + _OBJECT_SECONDS)
    if judged and judged.counted:
        times.append(judged.counted.watch.complete_at + LOOK_SECONDS)
    if judged and judged.claim and timing.start == "beat":
        times.append(judged.claim.until - COUNT_IN_BEATS * timing.tempo / 1000)
    if judged and not judged.call.plain_miss:
        ready = state.keyed is not None or state.presence.moved_at(state.seats) > judged.at
        times.append(judged.at + _TAKE_IN_SECONDS[timing.start][not ready])
    return max(times)
