#!/usr/bin/env python3
"""Python's rates on Pessoi beside the command's and the yardstick's, in one run on one thread.

usage: python_speed.py FOLDER OF abax AND yardstick
"""
import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable

import abax

GAMES, STEPS, BATCH = 2_000_000, 4_000, 1024


def seconds(work: Callable[[], object]) -> float:
    """Of processor time, a child's included."""
    def now() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime
    start = now()
    work()
    return now() - start


def main(folder: str) -> None:
    game = abax.load("pessoi", victory="blockade")
    abax.match(game, "random", games=10)
    command = [f"{folder}/abax", "match", "pessoi", "--set", "victory=blockade", "--agent",
               "random", "--games", str(GAMES), "--threads", "1"]
    native = GAMES / seconds(lambda: subprocess.run(command, capture_output=True, check=True))
    python = GAMES / seconds(lambda: abax.match(game, "random", games=GAMES, threads=1))
    print(f"random playouts: {python:,.0f} games/s, {python / native:.2f} of the command's rate")

    yardstick = subprocess.check_output([f"{folder}/yardstick", "pessoi", "setwise", "1"])
    setwise = json.loads(yardstick)["plies_per_second"]
    batch = abax.Batch(game, BATCH)

    def step(observe: bool) -> None:
        for _ in range(STEPS):
            batch.step(batch.random_actions())
            if observe:
                batch.observations()

    for label, observe in (("with masks", False), ("with masks and observations", True)):
        rate = STEPS * BATCH / seconds(lambda: step(observe))
        print(f"steps {label}: {rate:,.0f} plies/s, {rate / setwise:.3f} of setwise")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "build")
