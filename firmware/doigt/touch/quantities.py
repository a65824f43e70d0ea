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
EASE = 0.6  # chosen: how long an unclear fall is watched, for a return or a second fall
HOVER = 8.0  # chosen: how long a lifted finger may stay near its pad
SETTLING = 0.4  # chosen: how long a chip is left alone after all its inputs have moved
LOOSE_DATE = 0.015  # chosen: a date that may be further out than this says so
DEPTH_HALF_LIFE = 5.0  # chosen: of the depth expected on a pad
TABLE_HALF_LIFE = 60.0  # chosen: of the depth expected anywhere on the table

# Shares of a finger's load.
FALL = 0.7  # recorded: a resting finger keeps more than this from one moment to the next
LEDGE = 0.62  # chosen: no lift leaves this much, and a pause below it parts two falls
HALVED = 0.5  # recorded: any resting finger may ease to this
KEPT_AT_FIRST = 0.58  # chosen: the least that one keeps, until this table's have been seen
KEPT_AT_LEAST = 0.2  # physics: a roll onto the tip, while the body loses its earth
KEPT_MARGIN = 0.75  # chosen: the next ease may be this much deeper than any so far
LEFT_AT_FIRST = 0.29  # chosen: the most that a lift leaves, until this table's have been seen
LEFT_AT_LEAST = 0.06  # recorded: real lifts leave up to about this
LEFT_AT_MOST = 0.45  # chosen: as under a damp film
LEFT_SPREAD = 1.45  # chosen: the most that a lift leaves, over what four in five stay under
BETWEEN_TAPS = 0.44  # recorded: a finger stays this close between quick taps
RISE = 0.15  # chosen: the least rise that is a landing
WHOLE_FINGER = 0.7  # chosen: this much of the usual depth may be a finger by itself
OTHER_HAND = 0.42  # recorded: a hand shows on a second pad by up to 31%, and we allow a margin
CLEAN = 0.025  # chosen: a finger that swings by less needs no averaging
ROUGH = 0.06  # chosen: one that swings by more shows by that whether it is there
HUM_AT_FIRST = 0.25  # chosen: until a finger has been seen on the pad
LEAK = 0.11  # recorded: what shows on the next lead is anywhere from none to 31%
LEAK_ERROR = 0.085  # recorded: the standard deviation of that first guess
LEAK_AT_MOST = 0.35  # recorded

# Loads.
QUIETEST = 0.001  # physics: about one count
FAINTEST = 0.009  # recorded: a hand that comes near gives about this
LIGHTEST = 0.016  # recorded: under half of the lightest poke
UNHOOKED = 0.06  # recorded: a third of what a pad and its lead add to an input
SHORTED = 0.05  # physics: no finger pulls a level under this share of the bare one

# Standard deviations.
NOISE_SIGMAS = 3.5  # chosen: a smaller change may be noise
LEAK_SIGMAS = 2.2  # chosen: a smaller change may be a leak

# Counts.
LIFTS_REMEMBERED = 40  # chosen: for the table
FINGERS_REMEMBERED = 5  # chosen: for each pad
