import gc
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

import throng
from throng import Field

EXAMPLES = Path(__file__).parents[3] / "examples"
YARD = {
    "duration": 5,
    "level": [{"box": np.array([(-500, -500, -10), (500, 500, 0)])}],
    "characters": [{"position": [0, 0, 0]}],
}


@pytest.mark.parametrize("name", ["fairground.json", "pedestrians/density-narrow.json", "pedestrians/door.json"])
def test_a_scenario_runs_as_the_command_runs_it(name, tmp_path):
    report = tmp_path / "summary.json"
    command = [os.environ.get("THRONG", "throng"), "run", EXAMPLES / name, "--duration", "15", "--summary", report]
    subprocess.run(command, check=True, capture_output=True)
    summary = json.loads(report.read_text())

    run = throng.Simulation(EXAMPLES / name)
    run.run(until=15)
    assert run.world.hash_state() == int(summary["state_hash"], 16)
    assert (run.arrived, run.unreachable) == (summary.get("arrived", 0), summary.get("unreachable", 0))
    assert run.lines == {line.pop("name"): line for line in summary.get("lines", [])}
    assert run.areas == {area.pop("name"): area for area in summary.get("areas", [])}


def test_a_saved_run_resumes_to_the_same_bits(tmp_path):
    scenario, saved = EXAMPLES / "pedestrians/door.json", tmp_path / "run.snapshot"
    first = throng.Simulation(scenario)
    first.run(until=4)
    first.save(saved)
    second = throng.Simulation(scenario, resume=saved)
    assert second.time == 4
    for run in (first, second):
        run.run(until=6)
    assert (second.world.hash_state(), second.lines) == (first.world.hash_state(), first.lines)
    with pytest.raises(throng.BadScenarioError, match=r"run\.snapshot"):
        throng.Simulation(YARD, resume=saved)


def test_a_seed_varies_a_run_as_it_does_for_the_command(tmp_path):
    scenario, report = EXAMPLES / "pedestrians/door.json", tmp_path / "summary.json"
    flags = ["--duration", "0", "--seed", "3", "--summary", report]
    subprocess.run([os.environ.get("THRONG", "throng"), "run", scenario, *flags], check=True, capture_output=True)
    seeded = throng.Simulation(scenario, seed=3).world.hash_state()
    assert seeded == int(json.loads(report.read_text())["state_hash"], 16)
    assert seeded != throng.Simulation(scenario).world.hash_state()


def test_the_host_may_drive_a_scenarios_characters():
    run = throng.Simulation(YARD)
    run.world.write(Field.DESTINATION, run.characters, (300, 0, 0))
    run.run()
    assert (run.time, run.ids.tolist()) == (5, [0])
    assert run.world.read(Field.POSITION, run.characters)[0, 0] == pytest.approx(300, abs=50)


def test_characters_that_the_host_adds_may_leave():
    run = throng.Simulation(YARD | {"characters": [{"position": [0, 0, 0], "goals": [{"point": [0, 300, 0]}]}]})
    world = run.world
    guests = world.add_characters(world.add_profile(), [(-300, y, 0) for y in range(-400, 400, 100)])
    everywhere = {"corner": (-500, -500, -10), "opposite": (500, 500, 100)}
    world.write(Field.ROUTE, guests, world.add_route([everywhere], leave_on_arrival=True))
    run.run()
    assert world.characters().tolist() == run.characters.tolist()
    assert run.arrived == 1


def test_a_world_keeps_its_scenario_alive():
    world = throng.Simulation(YARD).world
    gc.collect()
    world.step(0.1)
    assert world.read(Field.MODE, world.characters()).tolist() == [throng.Mode.WALKING]


def test_the_town_has_wanderers():
    run = throng.Simulation.town(100)
    run.run(until=0.5)
    assert len(run.world.moved()) > 50


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        (YARD | {"durration": 1}, 'did you mean "duration"'),
        (YARD | {"characters": [{"position": [0, 0]}]}, r"characters\[0\].position: must be three numbers"),
        (YARD | {"level": [{"mesh": Path("missing.obj")}]}, "there is no file missing.obj"),
        ("missing.json", "missing.json"),
    ],
)
def test_a_bad_scenario_is_refused_with_the_place(scenario, words):
    with pytest.raises(throng.BadScenarioError, match=words):
        throng.Simulation(scenario)
