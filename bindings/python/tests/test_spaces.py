import numpy as np
import pytest
from numpy.testing import assert_allclose

import throng
from throng import ActionKind, Field, MotionKind, Quantity, Space


def play(space, metre):
    """Leaves every length that has a default to that default. Gives the positions, in metres."""
    world = throng.World(space=space)

    def at(*point):
        return np.array(point) * metre

    world.add_body(world.add_heightfield(np.zeros((2, 2)), at(40, 40)), pose={"position": at(-20, -20, 0)})
    pool = world.add_volume(corner=at(5, 5, 0), opposite=at(9, 9, 4))
    world.change_volume(pool, corner=at(5, 5, 0), opposite=at(9, 9, 4), water=True)
    world.add_link(at(-9, 0, 0), at(-6, 0, 0))
    world.add_gate(at(-9, 5, 0), at(-6, 5, 0))
    crowd = [
        *world.add_characters(world.add_profile(), [at(0, 0, 0), at(0, 3, 0), at(7, 7, 1)]),
        *world.add_characters(world.add_profile("pedestrian"), at(0, -3, 0)),
    ]
    world.start_motion(crowd[0], MotionKind.RADIAL, target=at(-0.25, 0, 0), strength=2 * metre)
    push = {"kind": MotionKind.RADIAL, "target": at(-0.25, 3, 0), "strength": 2 * metre}
    world.apply_actions(crowd[1], [{"kind": ActionKind.START_MOTION, "motion": push}])
    for _ in range(30):
        world.write(Field.MOVE_INPUT, crowd[2:], (1, 0, 0))
        world.step(1 / 60)
    return world.read(Field.POSITION, crowd) / metre


def test_the_defaults_of_a_world_in_metres_are_the_same_lengths():
    in_centimetres = play(Space.NATIVE, 100)
    assert (in_centimetres[:, 0] > [0.1, 0.1, 7.1, 0.1]).all()
    assert_allclose(play(Space.METRES, 1), in_centimetres, atol=1e-4)


def test_a_world_gives_parameters_in_its_own_unit():
    world = throng.World(space=Space.GODOT)
    assert world.parameters()["radius"] == pytest.approx(0.34)
    walker = world.parameters("pedestrian")
    assert walker["walk_speed"] == pytest.approx(throng.parameters("pedestrian")["walk_speed"] / 100)
    assert "unit" not in walker
    world.add_profile(**walker)


def test_arrays_and_records_are_in_the_space_of_their_world():
    world = throng.World(space=Space.UNITY)
    world.add_body(world.add_box((-10, -1, -10), (10, 0, 10)))
    player = world.add_characters(world.add_profile(), (1, 0, 5))[0]
    assert_allclose(world.read(Field.POSITION, player), (1, 0, 5), atol=0.03)
    assert_allclose(world.read(Field.POSITION, player, space=Space.CENTIMETRES), (500, -100, 0), atol=3)
    hit = world.cast([{"start": (1, 1, 0), "end": (1, 1, 9)}])[0]
    assert_allclose(hit["impact_point"], (1, 1, 4.66), atol=0.01)
    assert world.find_nearest_characters((1, 1, -500))[1]["distance"] == pytest.approx(504.66)


def test_a_scale_changes_its_axes_but_not_its_signs_or_unit():
    assert_allclose(throng.convert(Quantity.SCALE, (1, 2, 3), Space.UNITY, Space.CENTIMETRES), (3, 1, 2))


def test_an_unknown_space_is_refused():
    with pytest.raises(throng.InvalidArgumentError, match="space"):
        throng.World(space=99)
