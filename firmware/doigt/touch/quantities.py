"""What `touch` assumes of fingers, pads and chips. The rest is learnt (see `model`).

A load is the capacitance that a finger adds, as a share of the bare pad's: a drop of 91 counts
from 724 is a load of 0.14. A finger's depth is its load when it rests fully.

Each comment begins with the source: `recorded` on real fingers, `physics`, or `chosen` by us.
"""

# Times, in seconds.
HUM = 0.02  # physics: a mean over one cycle of the mains cancels its hum
SLICE = 0.1  # physics: a mean over one cycle of a finger's tremor cancels that too
PEEL = 0.15  # recorded: the slowest that a finger leaves a pad
TAP = 0.3  # recorded: the longest tap, or gap between two taps
FLINCH = 0.42  # chosen: a finger that only flinched is back by then, and a jolted chip is steady
OBJECT = 5.0  # chosen: no restless finger keeps still for so long
LINGER = 8.0  # chosen: how long a lifted finger may stay near its pad
LOOSE_DATE = 0.015  # chosen: a date that may be further out than this says so
PAD_HALF_LIFE = 5.0  # chosen: of the depth expected on a pad
TABLE_HALF_LIFE = 60.0  # chosen: of the depth expected anywhere on the table

# Shares of a finger's load.
WHOLE = 0.7  # recorded: this much is a whole finger, and less than this is a fall
NO_LIFT = 0.6  # chosen: an ease that keeps more is not worth remembering
TAP_LEAVES = 0.42  # recorded: the most that is left between two quick taps
HOVER = 0.27  # chosen: the most that a hovering finger gives, on a badly built table
LEFT_ERROR = 0.02  # chosen: a standard deviation, by which a lift may leave more than any before
EASE_ERROR = 0.12  # chosen: the same for an ease that keeps less, as a share of what it keeps
DEPTH_ERROR = 0.32  # chosen: the same for a rough finger's depth, as a share of its swing
RISE = 0.15  # chosen: the least rise that is a landing
OTHER_HAND = 0.33  # recorded: a hand shows on a second pad by up to about this
SMOOTH = 0.025  # chosen: a finger that swings by less needs no averaging
ROUGHNESS_AT_FIRST = 0.08  # recorded: tremor and hum together reach this
ROUGH = 0.2  # chosen: a finger that swings by more needs three cycles of the mains
LEAK = 0.11  # recorded: what shows on the next lead is anywhere from none to 31%
LEAK_ERROR = 0.085  # recorded: the standard deviation of that first guess
LEAK_AT_MOST = 0.35  # recorded

# Loads.
ONE_COUNT = 0.001  # physics
FAINTEST = 0.009  # recorded: a hand that comes near gives about this
LIGHTEST = 0.016  # recorded: under half of the lightest poke
NEAR_HAND = 0.05  # physics: the most that a hand gives through the air
UNHOOKED = 0.06  # recorded: a third of what a pad and its lead add to an input
DEEPEST = 3.0  # physics: a finger through tape
SHORTED = 0.05  # physics: no finger pulls a level under this share of the bare one

# Odds. Each weight is worth so many lifts or eases seen at the table. All are chosen.
SURE = 50  # to one, either way: anything between is not sure
EASE_WEIGHT = 10  # times the fifth power of the share that an ease keeps
TAP_WEIGHT = 20  # of a lift between two quick taps
HAND_WEIGHT = 0.5  # of a lift that leaves what the other hand could give
ODD_LIFT = 0.004  # of a lift that leaves anything at all
OBJECT_ODDS = 2  # are added if two falls running end just alike, and still
STILL = 100  # the most that the end of a finger's tremor multiplies the odds by
RETURN = 20  # what a quick return divides them by, since a lifted finger seldom comes back
TREMBLING = 25  # the most that its going on divides them by, since a hovering finger trembles too

# Standard deviations.
NOISE_SIGMAS = 3.5  # chosen: a smaller change may be noise
LEAK_SIGMAS = 2.2  # chosen: a smaller change may be a leak

# Counts.
FINGERS_REMEMBERED = 5  # chosen: for each pad
LIFTS_REMEMBERED = 40  # chosen: for the table
EASES_REMEMBERED = 12  # chosen: for the table
LIFTS_TO_LEARN = 3  # chosen: by then, what is assumed of a lift counts for half
LIFTS_TO_FORGET = 30  # chosen: the oldest ease is forgotten after so many
