"""When the next call may begin, and how fast it is counted in. People set the pace."""

from math import inf

from msgspec.structs import replace

from doigt.game import Outcome
from doigt.referee.timing import COUNT_IN_BEATS, Timing
from doigt.table.call import Counted, Disputed, Judged
from doigt.table.match import Call, Match
from doigt.table.state import State

LOOK_SECONDS = 1.0  # to look at the count, however soon everyone is ready
_REST_SECONDS = {"beat": 0.5, "caller": 0.4}
_BOX_REST_SECONDS = 0.8  # the second fingers of a double may still be on their way
_IN_RHYTHM_SECONDS = 0.1  # all the rest that is asked after a plain miss
# After a verdict worth talking about: if someone has moved since, and if nobody has.
_TALK_SECONDS = {"beat": (2.0, 4.0), "caller": (0.5, 1.5)}
_OBJECT_SECONDS = 4.0  # to object to a ruling that was made with no vote
_LESSON_CALLS, _LESSON_SLOWER = 3, 1.25
_FASTEST_SHARE, _FASTEST_TEMPO = 0.65, 300  # of the tempo, in a game that speeds up; and in ms


def timing_now(state: State) -> Timing:
    """The window and tempo of the next call. Timing is always practised on a beat."""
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

    After a plain miss only its caller must rest in full, since that landing could begin a claim.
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
        presence.moved_at(state.seats) + _IN_RHYTHM_SECONDS,
        presence.knocks_over_at(state.people),
    )


def nobody_played(state: State, counted: Counted) -> bool:
    """No person has moved since the call was armed, so it may have been counted in to nobody."""
    if state.start.scripted or not state.people or counted.call.number is not None:
        return False
    return state.presence.moved_at(state.people) < counted.struck.armed.at


def _worth_talking_about(state: State, judged: Judged) -> bool:
    """If nothing moves in the call after a hit, people are likely to be talking about that hit."""
    before = state.match.previous
    after_a_hit = before and isinstance(before.entry, Call) and before.entry.outcome is Outcome.HIT
    return not judged.call.plain_miss or bool(judged.still and after_a_hit)


def earliest_call(state: State) -> float:
    """Leaves time for what the table has to say, and for people's answer to the last verdict."""
    timing, last, judged = timing_now(state), state.last, state.judged
    times = [state.no_call_until, state.busy_until]
    if isinstance(last, Disputed) and last.overruled:
        times.append(last.at + _OBJECT_SECONDS)
    if judged and judged.counted:
        times.append(judged.counted.watch.complete_at + LOOK_SECONDS)
    if judged and judged.claim and timing.start == "beat":  # the next beat comes after the claim
        times.append(judged.claim.until - COUNT_IN_BEATS * timing.tempo / 1000)
    if judged and _worth_talking_about(state, judged):
        ready = state.keyed is not None or state.presence.moved_at(state.seats) > judged.at
        times.append(judged.at + _TALK_SECONDS[timing.start][not ready])
    return max(times)
