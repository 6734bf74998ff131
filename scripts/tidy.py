"""Runs clang-tidy over the given sources, with the flags in build/compile_commands.json.

Most of its time goes into system headers, so the sources of one target are checked as one translation unit.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent


class Unit(NamedTuple):
    name: str
    flags: tuple[str, ...]


def members(source: Path) -> list[Path]:
    if source.parent.name != "Unity":
        return [source]
    return [Path(name).resolve() for name in re.findall(r'#include "(.+)"', source.read_text())]


def stands_alone(source: Path) -> bool:
    # readability-redundant-preprocessor looks only at the main file.
    return source.suffix == ".c" or re.search(r"^\s*#\s*if", source.read_text(), re.MULTILINE) is not None


def group(wanted: set[Path]) -> dict[Unit, list[Path]]:
    """Leaves out what is not compiled here, such as the benchmark of a peer that is not installed."""
    units: dict[Unit, list[Path]] = defaultdict(list)
    for entry in json.loads((ROOT / "build/compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        output = words.index("-o")
        target = words[output + 1].partition(".dir/")[0]
        for source in members(Path(entry["file"]).resolve()):
            if source in wanted:
                units[Unit(str(source) if stands_alone(source) else target, tuple(words[1:output]))].append(source)
    return units


def passes(unit: Unit, sources: list[Path]) -> bool:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as joined:
        joined.writelines(f'#include "{source}"  // NOLINT(bugprone-suspicious-include)\n' for source in sources)
        joined.flush()
        main = joined.name if len(sources) > 1 else sources[0]
        command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(main), "--", *unit.flags]
        result = subprocess.run([*command, "-Wno-unknown-warning-option"], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout + result.stderr, end="", flush=True)
    return result.returncode == 0


def main() -> int:
    units = group({Path(name).resolve() for name in sys.argv[1:]})
    longest_first = sorted(units, key=lambda unit: -len(units[unit]))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda unit: passes(unit, units[unit]), longest_first))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
