"""Things that are said often, each in several wordings, so that none comes twice running."""

from collections import Counter

from doigt.game import Kind
from doigt.language import N_
from doigt.show.words import FAULTS, Words

Wordings = tuple[str, ...]

# What to do, and why the table waits.
TURN = N_("{name} calls.")
BARE_NAME = "{name}."  # a turn after a miss, or the start of a score
CLAIM = (N_("Your number? Tap twice."), N_("If you said it, tap twice."))
UNHEARD = (
    N_("I did not hear. Your number? Tap twice."),
    N_("Not sure. If you said it, tap twice."),
)
HEARD = N_("I heard {number}.")
EITHER_COUNT = N_("{left} or {right}.")
SAME_COUNTS = N_("{number} on each.")
AWAITED = (N_("Waiting for {names}."), N_("{names}, put your finger down."))
AWAITED_ON_BOTH = (N_("{names}, a finger on each pad."), N_("Both pads, {names}."))
EVERYONE_AWAITED = N_("Fingers down, everyone.")
CROWDED = (N_("{names}: one finger only."), N_("{names}, lift one finger."))
ONLY_ONE = N_("Just one finger, everyone.")
SECRET_CALL_AWAITED = (N_("{names} is choosing a number."), N_("{names}, choose your number."))
RESTLESS = (N_("{names}, keep your finger still."), N_("Stop tapping, {names}."))
ABSENT = (N_("To go on without {names}, tap twice."), N_("Has {names} gone? If so, tap twice."))
ALONE = (
    N_("Wait for a friend, or tap twice to play against bots."),
    N_("On your own? Tap twice, and bots will join you."),
)
REMATCH = (
    N_("To play again, lift your finger and put it back."),
    N_("Another game? Lift your finger, then rest it on a pad."),
)
STORED = (N_("Rest a finger to carry on."), N_("To finish your game, keep a finger on your pad."))
STILL = (N_("To go on, lift a finger and put it back."), N_("Ready? Move a finger."))
MENU_IS_OPEN = (N_("{names} has the menu."), N_("Waiting for {names} to close the menu."))
MENU = N_("Menu.")
KEEP_STILL = N_("Keep still: the game is about to start.")
STARTING = (N_("The game starts when all keep still."), N_("Keep your fingers still, please."))
TOO_LATE = (N_("{name}, you can join the next game."), N_("The next game is for you, {name}."))
AGREED = N_("{name} votes to go on.")
OBJECT = N_("Not fair? Knock three times.")
HOW_TO_VOTE = N_("Right for yes, left for no.")
HOLD_LEFT, HOLD_RIGHT = N_("Hold your left pad."), N_("Hold your right pad.")
HOLD_BOTH, LET_GO = N_("Hold both pads."), N_("Let go.")
TEST_THE_PADS = N_("New table? Test its pads from the menu.")
PRACTICE = N_("Practice: lift your finger on the fourth beat.")
COUNT_ALOUD = N_("{name}, count to nine then zero.")
COUNT_AGAIN = (N_("Hush, all. One number a beep."), N_("Quiet, all. Count once more."))
TOPS = N_("Numbers to steal:")
DRAW_TOP = N_("The draw pile shows {number}.")
SAME_CARD = N_("{card} again.")

# A first game.
FIRST_LESSON = (
    N_("Let's learn by playing."),
    N_("You will hear three ticks. On the fourth, lift your finger, or leave it."),
    N_("At the same time, the caller says how many fingers will stay down."),
)
CARD_LESSONS = {
    Kind.RED: N_("Win with the draw pile's number, and you get that card too."),
    Kind.THIEF: N_("Win with a number, and you steal the cards that show it."),
    Kind.DOUBLE: N_("Left and right are counted apart. Either count wins both cards."),
}
NO_CLAIM_LESSON = N_("No tap, so the next player calls.")
FAULT_LESSON = N_("Move right on the fourth beat, then hold still.")
HIT_LESSON = N_("Most cards at the end wins.")

# What happened.
DEALT_IN = N_("{name} joins: new deal.")
ONE_CARD = N_("One card.")  # a voice does not know that a figure is feminine
AT_FAULT = {
    "early": (FAULTS["early"], N_("Too early, {name}!")),
    "late": (FAULTS["late"], N_("Too late, {name}!")),
    "returned": (FAULTS["returned"], N_("{name}, stay up until the tone ends.")),
}
REPLAYED = (N_("The call is played again."), N_("Let's do that one again."))
STILL_UNSURE = N_("The table could not tell. Once more!")
MISSED = (N_("{name} misses."), N_("No card for {name}."))
TAKEN = (N_("{name} takes the card."), N_("One for {name}."))

# Commentary.
HIT = (
    N_("Well called, {name}!"),
    TAKEN[0],
    N_("Spot on, {name}!"),
    TAKEN[1],
    N_("{name} got it!"),
    N_("Nice one, {name}!"),
)
STREAK = (N_("{name} again!"), N_("Nothing stops {name}!"))
BONUS = (N_("Bonus card for {name}!"), N_("Lucky {name}: one more from the pile!"))
BOTH_CARDS = (N_("Both cards for {name}!"), N_("{name} takes the pair!"))
THEFT = (N_("{name} steals from {victim}!"), N_("{name} pinches a card from {victim}!"))
DOUBLE_THEFT = (N_("Double theft by {name}!"), N_("{name} steals two cards!"))
TRIPLE_THEFT = (N_("Triple theft by {name}!"), N_("{name} steals three cards!"))
GREAT_THEFT = (N_("What a haul! {name} steals {count} cards!"), N_("{name} robs {count} players!"))
NEW_LEADER = (N_("{name} takes the lead."), N_("{name} is now ahead."))
FEW_CARDS = (N_("Only a few cards left."), N_("The pile is nearly gone."))
LAST_CARD = (N_("Last round!"), N_("This one is the last!"))
NEAR_MISS = (N_("By just {time}!"), N_("Only by {time}!"))
IMPOSSIBLE = (
    N_("That call could never hit!"),
    N_("Did you forget your own finger?"),
    N_("Bold, but impossible!"),
)
BEST_TIMING = N_("Best timing: {name}.")
FROM_THE_BEAT = N_("About {time} from the beat.")
IMPOSSIBLE_RATE = N_("{percent}% of your calls could not hit.")
RULEBOOK_RATE = N_("The rulebook says 11.73%.")


def every_wording() -> list[str]:
    """All of the above, in that order."""
    found: list[str] = []
    for name, value in globals().items():
        if name.isupper() and name not in ("FAULTS", "N_"):
            for entry in value.values() if isinstance(value, dict) else [value]:
                found += [entry] if isinstance(entry, str) else entry
    return found


class Variety:
    """Takes each thing's wordings in turn."""

    def __init__(self) -> None:
        self._used = Counter[Wordings]()

    def pick(self, words: Words, wordings: Wordings, **fields: object) -> str:
        wording = wordings[self._used[wordings] % len(wordings)]
        self._used[wordings] += 1
        return words.gettext(wording).format(**fields)
