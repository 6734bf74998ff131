import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from throng import ActionKind, Field, MotionKind

TICK = 1 / 60


def start(sequence=0, **motion):
    return {"sequence": sequence, "kind": ActionKind.START_MOTION, "motion": motion}


def level_curve(value):
    return [{"time": 0, "value": value}, {"time": 1, "value": value}]


def test_an_action_writes_a_field_of_any_width(stage):
    writes = {Field.YAW: 90, Field.JUMP: True, Field.VELOCITY: np.array([1, 2, 3])}
    stage.world.apply_actions(stage.crowd[0], [{"field": field, "value": value} for field, value in writes.items()])
    for field, value in writes.items():
        assert_array_equal(stage.read(field)[0], value)
    stage.world.apply_actions(stage.crowd[0], [{"field": Field.ROTATION, "value": (0, 0, 1, 0)}])
    assert stage.read(Field.YAW)[0] == pytest.approx(180)


def test_each_motion_keeps_its_own_curve(stage):
    scales = [0.25, 0.5, 1]
    actions = [start(id=i, velocity=(100, 0, 0), additive=i > 0, curve=level_curve(s)) for i, s in enumerate(scales)]
    stage.world.apply_actions(stage.crowd[0], actions)
    stage.run(30)
    assert stage.read(Field.POSITION)[0, 0] == pytest.approx(175 / 2, abs=0.1)
    assert all("curve" in action["motion"] for action in actions)


def test_actions_retarget_stop_and_knock_back(stage):
    leap = start(id=7, kind=MotionKind.MOVE_TO, target=(500, 0, 0), duration=0.5)
    retarget = {"kind": ActionKind.RETARGET_MOTION, "motion": {"id": 7}, "value": (-100, 0, 0)}
    stop = {"kind": ActionKind.STOP_MOTION, "motion": {"id": 7}}
    knock = {"kind": ActionKind.KNOCK_BACK, "value": (80, 0, 0), "seconds": 0.5}
    for character, actions in zip(stage.crowd, [[leap, retarget], [leap, stop], [knock], []], strict=True):
        stage.world.apply_actions(character, actions)
    stage.run(30)
    assert_allclose(stage.read(Field.POSITION)[:, 0], [-100, 0, 80, 0], atol=0.01)


def test_a_correction_replays_actions_with_their_moves(stage):
    world, player = stage.world, stage.crowd[0]
    snapshot = world.save(player)
    moves = [{"seconds": TICK, "sequence": sequence} for sequence in range(20)]
    dash = start(5, velocity=(600, 0, 0), curve=level_curve(0.5))
    for move in moves:
        world.apply_actions(player, [dash] if move["sequence"] == 5 else [])
        world.apply_moves(player, [move])
        world.step(TICK)
    predicted = world.read(Field.POSITION, player)
    assert predicted[0] == pytest.approx(75, abs=0.1)
    assert world.correct(player, snapshot, moves)["position"][-1, 0] == 0
    assert_array_equal(world.correct(player, snapshot, moves, [dash])["position"][-1], predicted)
