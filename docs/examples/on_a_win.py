"""Run this beside a table. Put your own bell, lamp or confetti where it prints.

It ends when there is no table. With --wait it waits for one, evening after evening.
"""

import json
import subprocess
import sys
from contextlib import suppress

command = ["doigt", "watch", "--json", *sys.argv[1:]]
with suppress(KeyboardInterrupt), subprocess.Popen(command, stdout=subprocess.PIPE) as watch:
    for event in map(json.loads, watch.stdout):
        if event["event"] == "game_over":
            for seat, name in zip(event["winners"], event["names"], strict=True):
                print(f"Bravo, {name or f'seat {seat}'}!", flush=True)
