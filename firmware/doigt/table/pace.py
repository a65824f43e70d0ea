"""When the next call may begin, and how fast it is counted in. People set the pace."""

from msgspec.structs import replace

from doigt.game import Outcome
from doigt.referee.gestures import TOGETHER_SECONDS
from doigt.referee.timing import COUNT_IN_BEATS, Timing
from doigt.table.call import Counted, Disputed, Judged
from doigt.table.match import Call, Match
from doigt.table.state import State

LOOK_SECONDS = 0.9  # to look at the count, however soon everyone is ready
_REST_SECONDS = 0.5  # before a count-in
_BOX_REST_SECONDS = 0.8  # the second fingers of a double may still be on their way
# The pause after a hit or a fault: if someone has moved since, and if nobody has.
_TALK_SECONDS = {"beat": (1.5, 4.0), "caller": (0.5, 1.5)}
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


def rest_seconds(state: State, after_a_miss: bool = False) -> float:
    """How long the fingers must be down before the first tick, or before the caller's light."""
    if timing_now(state).start == "caller":
        return 0.0
    if not (state.match.card or state.start.practice):
        return _BOX_REST_SECONDS
    # After a plain miss play keeps its rhythm: it waits only to be sure that no palm is landing.
    return TOGETHER_SECONDS if after_a_miss else _REST_SECONDS


def nobody_played(state: State, counted: Counted) -> bool:
    """No person has moved since the call was armed, so they may have left or be talking."""
    if state.start.scripted or not state.people or counted.call.number is not None:
        return False
    return state.presence.moved_at(state.people) < counted.struck.armed.at


def _needs_a_pause(state: State, judged: Judged) -> bool:
    """After a hit or a fault people talk, and they go on if the call after a hit has no move."""
    before = state.match.previous
    after_a_hit = before and isinstance(before.entry, Call) and before.entry.outcome is Outcome.HIT
    return not judged.call.plain_miss or bool(judged.still and after_a_hit)


def earliest_call(state: State) -> float:
    """Leaves time for what the table has to say, and for people's answer to the last verdict."""
    timing, last, judged = timing_now(state), state.last, state.judged
    # The last caller's taps were a claim, and need not be heard out as knocks.
    knockers = (seat for seat in state.people if not judged or seat != judged.call.announcer)
    times = [state.no_call_until, state.busy_until, state.presence.knocks_over_at(knockers)]
    if isinstance(last, Disputed) and last.overruled:
        times.append(last.at + _OBJECT_SECONDS)
    if judged and judged.counted:
        times.append(judged.counted.known_at + LOOK_SECONDS)
    if judged and judged.claim and timing.start == "beat":  # the next beat comes after the claim
        times.append(judged.claim.until - COUNT_IN_BEATS * timing.tempo / 1000)
    if judged and _needs_a_pause(state, judged):
        ready = state.keyed is not None or state.presence.moved_at(state.seats) > judged.at
        times.append(judged.at + _TALK_SECONDS[timing.start][not ready])
    return max(times)
