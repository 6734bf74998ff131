import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import throng
from throng import Field, Space

VELOCITIES = np.arange(12.0).reshape(4, 3)


@pytest.mark.parametrize(
    "values",
    [
        *(VELOCITIES.astype(kind) for kind in ("f2", "f4", "f8", ">f8", "u1", "u4", "i8")),
        VELOCITIES.tolist(),
        np.asfortranarray(VELOCITIES),
        VELOCITIES[::-1].copy()[::-1],
        np.repeat(VELOCITIES, 2, axis=0)[::2],
        np.repeat(VELOCITIES, 2, axis=1)[:, ::2],
    ],
)
def test_any_type_and_layout_can_be_written(stage, values):
    stage.world.write(Field.VELOCITY, stage.crowd, values)
    assert_array_equal(stage.read(Field.VELOCITY), VELOCITIES)


def test_a_transform_takes_a_point_from_the_characters_frame(stage):
    stage.world.write(Field.YAW, stage.crowd, 90)
    ahead = stage.world.read_transforms(stage.crowd) @ (10, 0, 0, 1)
    assert_allclose(ahead, [(0, 200 * i + 10, 0, 1) for i in range(4)], atol=1e-4)


def test_one_value_serves_for_all(stage):
    stage.world.write(Field.VELOCITY, stage.crowd, (1, 2, 3))
    stage.world.write(Field.YAW, stage.crowd[::2], 30)
    assert stage.read(Field.VELOCITY).tolist() == [[1, 2, 3]] * 4
    assert stage.read(Field.YAW).tolist() == [30, 0, 30, 0]


def test_results_have_the_shape_of_the_handles(stage):
    assert stage.world.read(Field.POSITION, int(stage.crowd[1]))[1] == 200
    assert stage.world.read(Field.FLOOR_BODY, stage.crowd[1]) == stage.floor
    assert stage.world.read(Field.ROTATION, []).shape == (0, 4)
    stage.world.write(Field.MOVE_INPUT, [], [])


def test_switches_are_masks_and_handles_compare(stage):
    stage.world.write(Field.CROUCH, stage.crowd, np.array([False, True, False, True]))
    stage.run(1)
    assert_array_equal(stage.crowd[stage.read(Field.CROUCHED)], stage.crowd[1::2])
    assert stage.read(Field.FLOOR_BODY).tolist() == [stage.floor] * 4
    assert stage.read(Field.MODE).tolist() == [throng.Mode.WALKING] * 4


def test_every_field_is_read_whole_or_is_refused(stage):
    refused = set()
    for field in Field:
        try:
            values = stage.read(field)
        except throng.InvalidArgumentError:
            refused.add(field)
            continue
        assert_array_equal(stage.read(field, out=np.full_like(values, 77)), values)
    assert Field.MOVE_INPUT in refused
    assert Field.POSITION not in refused


def test_a_frame_goes_straight_to_and_from_the_members_of_records(make_stage):
    stage = make_stage(10_000)
    agents = np.zeros(10_000, [("health", "u1"), ("input", "f4", 3), ("feet", "f8", 3)])
    agents["health"], agents["input"] = 7, (1, 0, 0)
    tracemalloc.start()
    stage.world.write(Field.MOVE_INPUT, stage.crowd, agents["input"])
    stage.world.step(0.1)
    stage.read(Field.POSITION, out=agents["feet"])
    _, allocated = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert allocated < len(agents)
    assert (agents["feet"][:, 0] > 0).all()
    assert (agents["health"] == 7).all()


def test_arrays_may_be_in_another_engines_axes(stage):
    stage.world.write(Field.POSITION, stage.crowd[0], (1, 2, -3), space=Space.GODOT)
    assert_allclose(stage.read(Field.POSITION)[0], (300, -100, 200))
    assert_allclose(stage.read(Field.POSITION, space=Space.UNITY)[0], (1, 2, 3))
    assert_allclose(throng.convert(throng.Quantity.VECTOR, [(1, 2, 3)], Space.UNITY, Space.UNREAL), [(300, 100, 200)])


def test_events_outlive_the_step_and_the_world(make_stage):
    stage = make_stage()
    stage.world.write(Field.LAUNCH, stage.crowd[2], (0, 0, 300))
    stage.run(1)
    events, jumper = stage.world.events(), stage.crowd[2]
    stage.run(60)
    del stage
    assert events[["kind", "character", "mode"]].tolist() == [
        (throng.EventKind.MODE_CHANGED, jumper, throng.Mode.FALLING)
    ]
