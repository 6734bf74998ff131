import numpy as np
import pytest
from numpy.testing import assert_allclose

import throng
from throng import EventKind, Field

CUBE = np.mgrid[-50:51:100, -50:51:100, -50:51:100].reshape(3, -1).T


@pytest.mark.parametrize(
    ("make", "top"),
    [
        (lambda world: world.add_sphere((0, 0, 20), 50), 70),
        (lambda world: world.add_capsule((0, 0, 0), (0, 0, 100), 30), 130),
        (lambda world: world.add_convex([*CUBE, (0, 0, 10)]), 50),
        (lambda world: world.add_convex(CUBE / 100, space=throng.Space.METRES), 50),
    ],
)
def test_a_solid_stops_a_ray_where_its_triangles_are(make, top):
    world = throng.World()
    shape = make(world)
    world.add_body(shape)
    hit = world.sweep([{"start": (1, 1, 500), "end": (1, 1, 0)}])[0]
    assert hit["impact_point"][2] == pytest.approx(top, abs=0.6)
    assert world.triangles(shape)[..., 2].max() == pytest.approx(top, abs=0.6)


@pytest.mark.parametrize("solid", [False, True])
def test_a_mesh_is_hollow_unless_it_is_solid(solid):
    world = throng.World()
    triangles = world.triangles(world.add_convex(CUBE))
    assert triangles.shape == (12, 3, 3)
    assert np.linalg.det(triangles).sum() / 6 == pytest.approx(100**3)
    world.add_body(world.add_mesh(triangles.reshape(-1, 3), solid=solid))
    assert world.sweep([{"radius": 5}])["start_overlap"] == [solid]


def test_a_belt_carries_until_it_is_stopped(stage):
    world = stage.world
    world.remove_body(stage.floor)
    belt = world.add_body(world.add_box((-1000, -1000, -10), (1000, 1000, 0)), surface_velocity=(120, 0, 0))
    stage.run(60)
    carried = stage.read(Field.POSITION)[:, 0]
    assert_allclose(carried, 120, atol=5)
    world.set_surface(belt)
    stage.run(60)
    assert_allclose(stage.read(Field.POSITION)[:, 0], carried, atol=0.01)
    world.set_surface(belt, (-60, 0, 0))
    stage.run(60)
    assert_allclose(stage.read(Field.POSITION)[:, 0], carried - 60, atol=2)


def test_friction_scales_acceleration(make_stage):
    road, ice = make_stage(), make_stage()
    ice.world.set_surface(ice.floor, friction=0.1)
    for stage in road, ice:
        stage.run(6, (1, 0, 0))
    assert road.read(Field.VELOCITY)[0, 0] > 100
    assert_allclose(ice.read(Field.VELOCITY), road.read(Field.VELOCITY) / 10, rtol=0.01)


def test_triggers_report_who_enters_and_leaves(stage):
    world, crowd = stage.world, stage.crowd
    entered, left = EventKind.TRIGGER_ENTERED, EventKind.TRIGGER_LEFT

    def heard():
        stage.run(1)
        return {(e["kind"], e["id"], e["character"]) for e in world.events() if e["kind"] in (entered, left)}

    ball = world.add_trigger(pose={"position": (0, 0, 88)}, radius=20)
    box = world.add_trigger(pose={"position": (500, 600, 88)}, half_size=(10, 10, 10))
    assert heard() == {(entered, ball, crowd[0])}
    assert heard() == set()
    world.place_trigger(ball, position=(0, 400, 88))
    assert heard() == {(left, ball, crowd[0]), (entered, ball, crowd[2])}
    world.move_triggers([ball, box], [{"position": (0, 400, 88)}, {"position": (-500, 600, 88)}])
    assert heard() == {(entered, box, crowd[3]), (left, box, crowd[3])}
    world.remove_trigger(ball)
    assert heard() == {(left, ball, crowd[2])}
    with pytest.raises(throng.Error, match="trigger"):
        world.remove_trigger(ball)
