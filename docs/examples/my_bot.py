"""A bot that expects everyone to do what they did last time.

doigt sim games --bots docs/examples/my_bot.py,mix
doigt play --board sim --players 3 --bots 2 --bot-level docs/examples/my_bot.py
"""


def move(turn):
    """How many of my fingers stay down, on each card: (1,), say, or (1, 0) on a double."""
    return turn.random.choice(turn.moves)


def call(turn, move):
    """The number that I call, when the call is mine."""
    last = turn.history[-1].moves if turn.history else {}
    others = [fingers[0] for seat, fingers in last.items() if seat != turn.seat]
    return min(move[0] + sum(others), turn.highest_call)
