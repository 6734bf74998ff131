"""An evacuation study: how much sooner does a room empty as its door widens?

Each width is run with several crowds, on a pool of threads. A step releases the GIL, so the runs overlap.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np

import throng

# Centimetres. The door is in the middle of the wall at X = LENGTH.
LENGTH, BREADTH = 800, 600
DOOR_WIDTHS = (90, 120, 160, 240)
PEOPLE = 80
SEEDS = range(3)
QUEUEING_SPEED = 30  # cm/s; anyone slower is waiting


@dataclass
class Outcome:
    seconds: float  # until the last is out
    flow: float  # people a second through the door
    waiting: float  # seconds that a person spends queueing, on average


def room(door: float, seed: int) -> dict[str, Any]:
    """A scenario, as a file would hold it."""
    near, far = (BREADTH - door) / 2, (BREADTH + door) / 2
    walls = [
        [[-10, -10, 0], [LENGTH + 10, 0, 250]],
        [[-10, BREADTH, 0], [LENGTH + 10, BREADTH + 10, 250]],
        [[-10, 0, 0], [0, BREADTH, 250]],
        [[LENGTH, 0, 0], [LENGTH + 10, near, 250]],
        [[LENGTH, far, 0], [LENGTH + 10, BREADTH, 250]],
    ]
    floor = [[0, 0, -20], [LENGTH + 300, BREADTH, 0]]
    crowd = {
        "count": PEOPLE,
        "spawn": {"box": [[0, 0, -10], [LENGTH, BREADTH, 100]], "seed": seed},
        "goals": [{"box": [[LENGTH + 100, 0, -10], [LENGTH + 300, BREADTH, 100]]}],
        "on_arrival": "leave",
    }
    return {
        "tick_rate": 20,
        "duration": 300,
        "profiles": {"default": {"preset": "pedestrian"}},
        "level": [{"box": box} for box in [floor, *walls]],
        "crowds": [crowd],
        "measures": [{"name": "door", "line": [[LENGTH + 5, near, 0], [LENGTH + 5, far, 0]]}],
    }


def evacuate(door: float, seed: int) -> Outcome:
    run = throng.Simulation(room(door, seed), threads=1)
    waiting = 0.0
    while run.evacuation_time is None:
        if run.time >= run.duration:
            sys.exit(f"{len(run.characters)} people never got through a door of {door} cm")
        run.tick()
        speeds = np.linalg.norm(run.world.read(throng.Field.VELOCITY, run.characters), axis=1)
        waiting += float(np.count_nonzero(speeds < QUEUEING_SPEED)) / run.tick_rate
    return Outcome(run.evacuation_time, run.lines["door"]["flow_per_s"], waiting / PEOPLE)


def main() -> None:
    with ThreadPoolExecutor() as pool:
        runs = {door: [pool.submit(evacuate, door, seed) for seed in SEEDS] for door in DOOR_WIDTHS}

    print(f"{PEOPLE} people leave a room of {LENGTH / 100:g} by {BREADTH / 100:g} m. Means of {len(SEEDS)} crowds:")
    print("door, cm   all out, s   spread, s   people/s   queueing, s")
    means = []
    for door, futures in runs.items():
        outcomes = [future.result() for future in futures]
        seconds = np.array([each.seconds for each in outcomes])
        flow, waiting = np.mean([(each.flow, each.waiting) for each in outcomes], axis=0)
        print(f"{door:8} {seconds.mean():12.1f} {np.ptp(seconds):11.1f} {flow:10.2f} {waiting:13.1f}")
        means.append(seconds.mean())
    if means != sorted(means, reverse=True):
        sys.exit("A wider door was slower, which it should never be")


if __name__ == "__main__":
    main()
