"""Measures throng-mpi on this machine, and prints the tables of docs/clusters.md."""

import argparse
import json
import math
import re
import statistics
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
Scenario = dict[str, Any]


def box(low: Sequence[float], high: Sequence[float]) -> Scenario:
    return {"box": [low, high]}


def plaza(count: int, seconds: float, square_metres_each: float = 1) -> Scenario:
    """Walkers who collide, wandering a walled square."""
    half = 50 * math.sqrt(count * square_metres_each)
    wall = box([half, -half, 0], [half + 20, half, 300])
    return {
        "duration": seconds,
        "level": [box([-half, -half, -50], [half, half, 0])] + [wall | {"yaw": 90 * side} for side in range(4)],
        "profiles": {"default": {"walk_speed": 140}},
        "crowds": [{"count": count, "spawn": box([-half, -half, -10], [half, half, 100]), "wander": {"seed": 0}}],
    }


def pedestrians(count: int, seconds: float) -> Scenario:
    """They leave the same square by the last metre before one wall."""
    scenario = plaza(count, seconds)
    half = scenario["level"][0]["box"][1][0]
    scenario["profiles"]["default"] = {"preset": "pedestrian"}
    del scenario["crowds"][0]["wander"]
    scenario["crowds"][0] |= {"goals": [box([half - 100, -half, -10], [half, half, 100])], "on_arrival": "leave"}
    return scenario


def gathering(count: int) -> Scenario:
    """They start all over the square, and run into a tenth of it at one corner."""
    scenario = plaza(count, 60, square_metres_each=12)
    half = scenario["level"][0]["box"][1][0]
    edge = half - 2 * half * math.sqrt(0.1)
    scenario["tick_rate"] = 20
    scenario["profiles"]["default"] = {"walk_speed": 600, "avoidance": True}
    del scenario["crowds"][0]["wander"]
    scenario["crowds"][0]["goals"] = [box([edge, edge, -10], [half, half, 100])]
    return scenario


class Run:
    """Of throng if there are no ranks. Each process has one thread."""

    def __init__(self, scenario: Scenario, ranks: int, flags: Sequence[str] = ()) -> None:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "scene.json").write_text(json.dumps(scenario))
            launcher = [str(ROOT / "scripts/mpirun_here"), str(ranks)] if ranks else []
            program = ROOT / "build/bin" / ("throng-mpi" if ranks else "throng")
            command = [*launcher, "time", "-f", "%M", "-a", "-o", "peaks.txt", str(program), "run", "scene.json"]
            command += ["--threads", "1", "--summary", "summary.json", *flags]
            self.text = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
            self.summary = json.loads((folder / "summary.json").read_text())
            self.peak_mib = max(map(int, (folder / "peaks.txt").read_text().split())) / 1024

    def figure(self, words: str) -> float:
        """The number before these words in the closing text."""
        return float(re.findall(rf"([\d.]+) {words}", self.text)[0])


def require_one_hash(runs: Sequence[Run]) -> None:
    if len({run.summary["state_hash"] for run in runs}) != 1:
        raise SystemExit("the runs ended in different states")


def print_table(heading: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in (heading, ["--:"] * len(heading), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def measure_speed(count: int) -> None:
    rows = []
    for name, scenario in (("Walkers", plaza(count, 3)), ("Pedestrians", pedestrians(count, 2))):
        turns = [[Run(scenario, ranks) for ranks in (0, 1, 2)] for _ in range(3)]
        require_one_hash([run for turn in turns for run in turn])
        alone, one, two = (
            statistics.median(run.summary["ns_per_character_step"] for run in runs) for runs in zip(*turns, strict=True)
        )
        rows.append([name, f"{alone:.0f}", f"{one:.0f}", f"{two:.0f}", f"{one / alone:.2f}", f"{one / two:.2f}"])
    print_table(["Crowd", "`throng run`", "One rank", "Two ranks", "One over `throng run`", "Speed-up of two"], rows)


def measure_balance(count: int) -> None:
    run = Run(gathering(count // 50), 8)
    print_table(
        ["Characters", "Arrived", "Busiest of 8 over the mean"],
        [[run.summary["characters"], run.summary["arrived"], run.figure("times the mean")]],
    )


def measure_traffic(count: int) -> None:
    counts = (2, 4, 8, 16)
    runs = [Run(plaza(count, 2), ranks) for ranks in counts]
    require_one_hash(runs)
    print_table(
        ["Ranks", "kB out", "kB in", "Messages", "Collective calls"],
        [
            [ranks, *(run.figure(words) for words in ("kB out", "kB in", "messages", "collective calls"))]
            for ranks, run in zip(counts, runs, strict=True)
        ],
    )


def measure_memory(count: int) -> None:
    def peak(characters: int, ranks: int) -> float:
        flags = ["--out", "tracks.csv", "--every", "1000", "--save", "run.snap"]
        return Run(plaza(characters, 0.2), ranks, flags).peak_mib

    rows = [[ranks, f"{peak(4 * count, ranks) - peak(16, ranks):.0f}"] for ranks in (1, 2, 4, 8)]
    print_table(["Ranks", f"MiB that {4 * count:,} add to the largest"], rows)


def main() -> None:
    parts = {"speed": measure_speed, "balance": measure_balance, "traffic": measure_traffic, "memory": measure_memory}
    parser = argparse.ArgumentParser(prog="./dev mpi bench", description=__doc__)
    parser.add_argument("--count", type=int, default=200_000, help="of the walkers who are timed")
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    for name, measure in parts.items():
        if options.only in (None, name):
            measure(options.count)


if __name__ == "__main__":
    main()
