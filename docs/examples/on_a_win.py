"""Run this beside a table. Put your own bell, lamp or confetti where it prints."""

import json
import subprocess

with subprocess.Popen(["doigt", "watch", "--json"], stdout=subprocess.PIPE) as watch:
    for event in map(json.loads, watch.stdout):
        if event["event"] == "game_over":
            for seat in event["winners"]:
                print(f"Bravo, seat {seat}!", flush=True)
