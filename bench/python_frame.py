"""Times a frame from Python: writing every character's input, stepping, and reading every pose."""

import argparse
import time

import numpy as np

import throng
from throng import Field

WARM_TICKS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--ticks", type=int, default=30)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--pass-through", action="store_true", help="characters do not collide with each other")
    arguments = parser.parse_args()
    count, space = arguments.count, throng.Space.UNITY  # so that every number is converted

    town = throng.Simulation.town(count, threads=arguments.threads)
    world, crowd = town.world, town.characters
    if arguments.pass_through:
        world.write(Field.PROFILE, crowd, world.add_profile(collide_characters=False))
    headings = np.random.default_rng(0).uniform(0, 2 * np.pi, count)
    ahead = np.column_stack([np.cos(headings), np.sin(headings), np.zeros(count)])
    inputs = throng.convert(throng.Quantity.DIRECTION, ahead, throng.Space.NATIVE, space).astype(np.float32)
    positions, rotations = np.empty((count, 3), np.float32), np.empty((count, 4), np.float32)

    marks = []
    for _ in range(WARM_TICKS + arguments.ticks):
        start = time.perf_counter_ns()
        world.write(Field.MOVE_INPUT, crowd, inputs, space)
        written = time.perf_counter_ns()
        world.step(1 / town.tick_rate)
        stepped = time.perf_counter_ns()
        world.read(Field.POSITION, crowd, positions, space)
        world.read(Field.ROTATION, crowd, rotations, space)
        marks.append((start, written, stepped, time.perf_counter_ns()))

    write, step, read = np.median(np.diff(marks[WARM_TICKS:]), axis=0) / count
    print(f"Median ns a character, for {count:,} on {world.info()['backend'].name}:")
    print(
        f"write {write:.1f}, read {read:.1f}, step {step:.1f}; write and read are {(write + read) / step:.1%} of a step"
    )


if __name__ == "__main__":
    main()
