"""What the host says aloud. All of it is made ahead: see `repertoire`.

Where a thing is said often it has several wordings, so that none comes twice running.
"""

from doigt.game import Kind
from doigt.language import N_

# A call.
TURN = N_("{name} calls.")
BARE_NAME = "{name}."
EITHER_COUNT = N_("{left} or {right}.")
IF_A_DOUBLE = N_("On a double:")
HEARD = N_("I heard {number}.")
CLAIM = (N_("Your number? Tap twice."), N_("If you said it, tap twice."))
UNHEARD = (
    N_("I did not hear. Your number? Tap twice."),
    N_("Not sure. If you said it, tap twice."),
)
AT_FAULT = {
    "early": N_("Too early, {name}!"),
    "late": N_("Too late, {name}!"),
    "returned": N_("Back too soon, {name}!"),
}
OUT_OF_TIME = N_("Not together!")
REPLAYED = (N_("Once more!"), N_("Let's do that one again."))
UNSURE = (N_("The table could not tell. Once more!"), REPLAYED[0])
MISSED = N_("No card for {name}.")

# The cards and the score.
BONUS_ON = N_("Bonus on {number}.")
ROBS = N_("{number} robs {name}.")
STOLEN = N_("Stolen from {names}.")
AND = N_("And {name}.")
ONE_FINGER, BOTH_PADS = N_("One finger each."), N_("A finger on each pad.")
SCORE = N_("{score} for {name}.")
FEW_CARDS = N_("Only a few cards left.")
LAST_ROUND = N_("Last round!")
TIE = N_("A tie!")
PRAISE = (
    N_("Well called, {name}!"),
    N_("Spot on, {name}!"),
    N_("Nice one, {name}!"),
)
BONUS = N_("Bonus card for {name}!")
BOTH_CARDS = N_("Both cards for {name}!")
IMPOSSIBLE = (N_("That call could never hit!"), N_("Bold, but impossible!"))
IMPOSSIBLE_RATE = N_("{percent}% of your calls could not hit.")
RULEBOOK_RATE = N_("The rulebook says 11.73%.")

# Why the table waits.
AWAITED = (N_("Waiting for {names}."), N_("{names}, put your finger down."))
AWAITED_ON_BOTH = (N_("{names}, a finger on each pad."), N_("Both pads, {names}."))
EVERYONE_AWAITED = N_("Fingers down, everyone.")
CROWDED = (
    N_("{names}: one finger only."),
    N_("{names}, lift one finger."),
    N_("Just one, {names}."),
)
ALL_CROWDED = (ONE_FINGER, N_("Just one finger, everyone."))
RESTLESS = (N_("{names}, keep your finger still."), N_("Stop tapping, {names}."))
ABSENT = (N_("To go on without {names}, tap twice."), N_("Has {names} gone? If so, tap twice."))
PHONE_GONE = N_("{names}'s phone has gone.")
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
KEEP_STILL = N_("Keep still: the game is about to start.")
STARTING = (N_("Keep your fingers still, please."),)
REMINDERS = {  # by `Awaited.why`
    "finger": AWAITED,
    "crowded": CROWDED,
    "restless": RESTLESS,
    "key": (N_("{names}, choose your number."),),
    "call": (TURN,),
    "absent": ABSENT,
    "alone": ALONE,
    "starting": (KEEP_STILL, *STARTING),
    "rematch": REMATCH,
    "stored": STORED[::-1],  # the first wording has just been said, as a hint
    "still": STILL,
    "menu": MENU_IS_OPEN,
}
# A chip takes whatever rests on a pad at power-on for the bare pad.
UNFELT = N_("Finger not felt? If it was resting at power-on, lift it for a second and put it back.")

# Coming and going.
BEGINS, GOES_ON = N_("The game begins."), N_("The game goes on.")
TOO_LATE = N_("{name}, you can join the next game.")
LEFT = N_("{name} leaves the game.")
TO_COME_BACK = N_("To come back, rest a finger.")
RETURNED = N_("{name} is back.")
DEALT_AGAIN = N_("The cards are dealt again.")
UNDONE = N_("The last move is taken back.")
VOTES = {
    "yes": N_("The table says yes."),
    "no": N_("The table says no."),
    "tie": N_("A tie: the call is played again."),
}
KEEP_THE_RULING = N_("Keep that ruling?")
TO_CARRY_ON = N_("To carry on, tap twice.")
MENU = N_("Menu.")
CANCELLED, SAVED = N_("Cancelled."), N_("Settings saved.")
HOLD = N_("If so, rest both fingers until the chime.")
LET_GO = N_("Let go.")
HANDS_OFF = N_("Hands off for a moment: the pads are being reset.")
TEST_THE_PADS = N_("New table? Test its pads from the menu.")
COUNT_ALOUD = N_("{name}, count to nine then zero.")
COUNT_AGAIN = (N_("Hush, all. One number a beep."), N_("Quiet, all. Count once more."))

# Learning.
PRACTICE = N_("Practice: lift your finger on the fourth beat.")
PRACTISED = N_("Practice is over. On average:")
NOBODY_LIFTED = N_("Nobody lifted.")
ON_THE_BEAT = N_("Right on the beat!")
EARLY = (N_("A little early."), N_("Too early."))
LATE = (N_("A little late."), N_("Too late."))
FIRST_LESSONS = {
    "beat": (
        N_("You will hear three ticks. On the fourth, lift your finger, or leave it."),
        N_("At the same time, the caller says how many fingers will stay down."),
    ),
    "caller": (
        N_("The caller says how many fingers will stay down."),
        N_("At that very instant, lift your finger, or leave it."),
    ),
}
STAYED_LESSON = N_("If nobody lifts, the caller taps: once for a miss, twice for a hit.")
CARD_LESSONS = {
    Kind.RED: N_("Win with the draw pile's number, and you get that card too."),
    Kind.THIEF: N_("Win with a number, and you steal the cards that show it."),
    Kind.DOUBLE: N_("Left and right are counted apart. Either count wins both cards."),
}
NO_CLAIM_LESSON = N_("No tap, so the next player calls.")
FAULT_LESSON = N_("Move right on the number, then hold still.")
HIT_LESSON = N_("Most cards at the end wins.")
OBJECT = N_("Not fair? Knock three times.")


def every_wording() -> list[str]:
    """All of the above, in that order."""

    def within(entry: object) -> list[str]:
        if isinstance(entry, dict | tuple):
            parts = entry.values() if isinstance(entry, dict) else entry
            return [wording for part in parts for wording in within(part)]
        return [entry] if isinstance(entry, str) else []

    return within({name: value for name, value in globals().items() if name.isupper()})
