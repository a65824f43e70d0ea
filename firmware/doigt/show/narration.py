"""The one table from events to messages, for the voice, the display, the terminal and the page."""

from msgspec.structs import replace

from doigt.language import N_
from doigt.referee.pads import seat_of
from doigt.show import sentences
from doigt.show.commentary import Commentator, scores
from doigt.show.messages import Manner, Memory, Message, Messages, spoken, written
from doigt.show.prompts import PROMPTS, fingers_wanted, hint, needs_both_pads, prompt, turn
from doigt.show.trouble import in_brief, notice, pad_trouble
from doigt.show.words import PLAYER, Words
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.inputs import Request
from doigt.table.view import Phase, View

_HINTS_GIVEN = 2  # aloud, for each gesture
_LONGEST_CUED_NAME = 10  # a longer one would leave no time for the rest before the first beep
_MOST_NAMED = 3  # more players than this are "everyone"
_REMINDERS_SPACED = {"still": 2, "call": 4}  # one in so many is said: people are probably talking

# After these, the players may have lost track of the card and of whose call it is.
INTERRUPTIONS = (
    events.Started,
    events.Undone,
    events.Paused,
    events.Left,
    events.Returned,
    events.VoteOpened,
    events.MenuMoved,
    events.HoldAsked,
)


def tell(event: Event, view: View) -> list[str]:
    """What happened, in writing, for a reader who may have missed what came before."""
    return [m.text for m in Narrator().messages(event, view) if m.written and not m.remark]


def is_drill(view: View) -> bool:
    """Whether a count is one of practice. The last of those arrives back in the lobby."""
    return bool(view.drill) or not view.begun


class Narrator:
    """Remembers what these players know already. Each presenter has its own, told every event."""

    def __init__(self, has_display: bool = True, has_lights: bool = True) -> None:
        self._told = Memory()
        self.commentator = Commentator(self._told, has_display, has_lights)
        self._in_menu = False

    def messages(self, event: Event, view: View) -> list[Message]:
        self._in_menu &= view.phase is Phase.MENU
        if isinstance(event, INTERRUPTIONS):
            self.commentator.interrupted()
        return [message for message in self._table(event, Words(view)) if message.text]

    def _table(self, event: Event, words: Words) -> Messages:
        view, stage, _ = words.view, words.view.stage, words.gettext
        match event:
            case events.Lobby():
                untested = view.options.untested
                test = self._told.once(words, sentences.TEST_THE_PADS) if untested else []
                yield from spoken(prompt(view), *test, manner=Manner.REMINDER)
            case events.Joined():
                yield from written(words.about(N_("{name} joins."), event.seat))
            case events.TooLate():
                too_late = _(sentences.TOO_LATE).format(name=event.name or words.name(event.seat))
                yield Message(too_late, None if view.in_a_call else Manner.FIRM)
            case events.Started():
                yield self._new_game(event, words)
            case events.ShortDeck():
                short = _("The deck is too short: {players} players need {needed} cards.")
                yield Message(short.format(players=event.players, needed=event.needed))
            case events.Round():
                yield from self.commentator.new_round(event.card, words)
            case events.Waiting():
                yield from self.commentator.before_a_call(words)
            case events.BothDown():
                yield from written(words.about(sentences.CROWDED[0], *event.seats))
            case events.Awaited():
                yield from spoken(*self._reminder(event, words), manner=Manner.REMINDER)
            case events.Stopped(seat=int(seat)) if view.timing.start == "beat":
                yield from written(words.about(N_("{name} lifted, so the count-in stops."), seat))
            case events.Beat(call=int(call)):
                yield from written(_("The call is {number}.").format(number=call))
                yield from spoken(str(call))
            case events.Count() if is_drill(view):
                yield from _timings(words, {seat_of(pad): ms for pad, ms in event.lifts.items()})
            case events.Count():
                yield from self.commentator.count(event, words)
            case events.Unheard():
                yield from spoken(_(self._told.pick(sentences.UNHEARD)))
            case events.Claimed():
                self._told.times["claims"] += 1
            case events.Verdict():
                yield from self.commentator.verdict(event, words)
            case events.Undone():
                nobody_played = stage == stages.Paused("still")
                yield Message(_(sentences.UNDONE), None if nobody_played else Manner.FIRM)
            case events.Left():
                yield Message(words.about(sentences.LEFT, event.seat))
                if view.phase is not Phase.FINALE:
                    yield from spoken(*self._told.once(words, sentences.TO_COME_BACK))
            case events.Returned():
                yield Message(words.about(sentences.RETURNED, event.seat))
            case events.Score():
                yield from map(Message, scores(Words(replace(view, seats=event.seats))))
            case events.GameOver():
                yield from self.commentator.game_over(event, words)
            case events.Practised():
                yield Message(_(sentences.PRACTISED))
                yield from _timings(words, event.mean_ms)
            case events.Paused("still"):
                yield from spoken(prompt(view), _(self._told.pick(sentences.STILL)))
            case events.Paused():
                yield from spoken(prompt(view), hint(view))
            case events.VoteOpened():
                self._told.times[sentences.OBJECT] += 1  # so it need not be taught
                if event.by:
                    yield from written(words.about(N_("{name} objects."), event.by))
                yield from spoken(prompt(view), self._hint(view))
            case events.VoteClosed():
                self._told.times["tied vote"] = event.result == "tie"
                yield Message(_(sentences.VOTES[event.result]))
            case events.MenuMoved() if self._in_menu:
                yield from spoken(prompt(view))
            case events.MenuMoved() if isinstance(stage, stages.Menu):
                self._in_menu = True
                title = _(sentences.MENU) if stage.seat else ""
                yield from spoken(title, prompt(view), self._hint(view))
            case events.HoldAsked() if isinstance(stage, stages.Confirming):
                yield from spoken(words.question(stage.action), _(sentences.HOLD))
            case events.LetGo():
                yield from spoken(_(sentences.LET_GO))
            case events.ConfirmationEnded(passed=False):
                yield Message(_(sentences.CANCELLED))
            case events.ConfirmationEnded(action="keep"):
                yield Message(_(sentences.SAVED))
            case events.Cued() if isinstance(stage, stages.Enrolling) and stage.cue.done == 0:
                name, again = words.name(event.seat), stage.cue.again
                if len(name) > _LONGEST_CUED_NAME:
                    name = _(PLAYER).format(seat=event.seat)
                cue = self._told.pick(sentences.COUNT_AGAIN) if again else sentences.COUNT_ALOUD
                yield from spoken(_(cue).format(name=name))
            case events.Requested(Request.HELP):
                yield from map(Message, words.help_card())
            case events.Requested(Request.RULES):
                yield from map(Message, words.rules())
            case events.Requested(Request.RECALIBRATE):
                yield Message(_(sentences.HANDS_OFF))
            case events.Requested(Request.SHUT_DOWN):
                yield Message(_(PROMPTS[Phase.OFF]))
            case events.PadTrouble():
                seated = {seat.seat for seat in view.seats}.intersection(map(seat_of, event.pads))
                with_remedy = seated or view.phase is Phase.LOBBY
                yield from written(*pad_trouble(event, view.options.lang))
                yield from spoken(*in_brief(event, view.options.lang)[: 2 if with_remedy else 1])
            case events.Notice():
                yield from written(notice(event, view.options.lang))
                yield from spoken(*in_brief(event, view.options.lang))

    def _hint(self, view: View) -> str:
        return hint(view) if self._told.came_up(hint(view)) < _HINTS_GIVEN else ""

    def _new_game(self, started: events.Started, words: Words) -> Message:
        if words.view.drill:
            return Message(words.gettext(sentences.PRACTICE))
        del self._told.times[sentences.FEW_CARDS]
        if words.view.teaching:
            self._told.times.clear()
        if started.resumed or started.again:
            news = sentences.GOES_ON if started.resumed else sentences.DEALT_AGAIN
            return Message(words.gettext(news))
        return Message(words.gettext(sentences.BEGINS), None)  # its tune says so

    def _reminder(self, awaited: events.Awaited, words: Words) -> list[str]:
        view, seats, _ = words.view, awaited.seats, words.gettext
        everyone = len(seats) > _MOST_NAMED or len(seats) in (0, len(view.seats))
        told, wordings = self._told, sentences.REMINDERS.get(awaited.why)
        if told.came_up(awaited.why) % _REMINDERS_SPACED.get(awaited.why, 1):
            return []
        match awaited.why:
            case "call" if not view.keyed and not view.box:
                # Either the caller is thinking, or everyone stayed and the pads felt no call.
                first = told.times["call"] == 1
                untaught = first and told.came_up(sentences.STAYED_LESSON) < _HINTS_GIVEN
                return [turn(view), _(sentences.STAYED_LESSON) if untaught else ""]
            case "restless" if set(seats) & set(view.timing.wide):
                wordings = sentences.STARTING
            case "finger" if not told.times["calls"] and told.came_up(sentences.UNFELT) == 1:
                return [_(sentences.UNFELT)]
            case "finger" if everyone:
                return [_(sentences.EVERYONE_AWAITED), fingers_wanted(view)]
            case "finger" if needs_both_pads(view):
                wordings = sentences.AWAITED_ON_BOTH
            case "crowded" if view.box:
                return [fingers_wanted(view)]
            case "crowded" if everyone:
                wordings = sentences.ALL_CROWDED
        if wordings is None:
            return [prompt(view), hint(view)]
        if "{" not in wordings[0]:
            return [_(self._told.pick(wordings))]
        return [words.about(self._told.pick(wordings), seat) for seat in seats[:_MOST_NAMED]]


def _timings(words: Words, lifts: dict[int, int]) -> Messages:
    """Of each seat's lift in practice, named only if there is more than one player."""
    yield Message("" if lifts else words.gettext(sentences.NOBODY_LIFTED))
    for seat, ms in sorted(lifts.items()):
        if len(words.view.seats) > 1 or len(lifts) > 1:
            yield Message(words.about(sentences.BARE_NAME, seat))
        yield Message(words.timing(ms))
