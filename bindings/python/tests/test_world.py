import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import throng
from throng import EventKind, Field, Mode


def drop(world, x):
    return world.sweep([{"start": (x, 20, 500), "end": (x, 20, -500)}])[0]


def test_a_crowd_runs_the_same_on_the_scalar_backend(make_stage):
    fast, scalar = make_stage(), make_stage(backend=throng.Backend.SCALAR, threads=1)
    for stage in (fast, scalar):
        stage.run(60, (1, 0, 0))
    assert_allclose(fast.read(Field.POSITION)[:, 0], 517, atol=1)
    assert scalar.world.info()["backend"] is throng.Backend.SCALAR
    assert fast.world.hash_state() == scalar.world.hash_state()


def test_time_can_pass_for_a_few(stage):
    stage.run(2)
    stage.world.write(Field.MOVE_INPUT, stage.crowd, (1, 0, 0))
    stage.world.step(0.1, stage.crowd[1:3])
    assert_array_equal(stage.world.moved(), stage.crowd[1:3])
    stage.world.remove_characters(stage.crowd[0])
    assert_array_equal(stage.world.characters(), stage.crowd[1:])


def test_rays_find_meshes_and_heightfields_where_they_are_put():
    world = throng.World()
    shape = world.add_mesh([(0, 0, 5), (100, 0, 5), (0, 100, 5)], [(0, 1, 2)], materials=[9])
    body = world.add_body(shape, pose={"position": (0, 0, 10)})
    world.release_shape(shape)
    hit = drop(world, 20)
    assert (hit["body"], hit["material"], hit["impact_point"][2]) == (body, 9, pytest.approx(15))
    world.place_body(body, position=(0, 0, 30))
    assert drop(world, 20)["impact_point"][2] == pytest.approx(35)
    world.remove_body(body)

    world.add_body(world.add_heightfield([(0, 50, 50), (0, 50, 50)], (100, 100), holes=[(False, True)]))
    queries = np.zeros(4, throng.QUERY)[::2]
    queries["start"], queries["end"] = [(40, 20, 99), (150, 20, 99)], [(40, 20, -1), (150, 20, -1)]
    assert_allclose(world.sweep(queries)["t"], [0.79, 1], atol=1e-3)


def test_a_moving_body_carries_its_rider(stage):
    lift = stage.world.add_body(stage.world.add_box((-90, -90, 0), (90, 90, 50)), moving=True)
    stage.world.write(Field.POSITION, stage.crowd[0], (0, 0, 52))
    stage.run(1)
    stage.world.move_bodies([lift], [{"position": (30, 0, 0)}])
    stage.run(1)
    assert_allclose(stage.read(Field.POSITION)[:, 0], [30, 0, 0, 0], atol=0.01)


def test_water_comes_and_goes(stage):
    pool = stage.world.add_volume(corner=(-90, -90, 0), opposite=(90, 90, 500), water=True)
    stage.world.change_volume(pool, corner=(-90, -90, 0), opposite=(90, 290, 500), water=True)
    stage.run(2)
    assert stage.read(Field.MODE).tolist() == [Mode.SWIMMING] * 2 + [Mode.WALKING] * 2
    stage.world.remove_volume(pool)
    stage.run(30)
    assert (stage.read(Field.MODE) == Mode.WALKING).all()


def test_keywords_override_a_preset(stage):
    assert "pedestrian" in throng.presets()
    assert throng.parameters("pedestrian")["radius"] < throng.parameters()["radius"]
    stage.world.write(Field.PROFILE, stage.crowd[0], stage.world.add_profile("pedestrian", walk_speed=np.float32(80)))
    stage.run(100, (1, 0, 0))
    assert_allclose(stage.read(Field.VELOCITY)[:2, 0], [80, throng.parameters()["walk_speed"]], atol=1)


def test_pushes_and_sources_move_characters(stage):
    world, crowd = stage.world, stage.crowd
    assert (world.move_characters(crowd, (0, 0, -50))["body"] == stage.floor).all()
    world.knock_back(crowd[0], (100, 0, 0), 1)
    halfway = [{"time": 0, "value": 0}, {"time": 1, "value": 0.5}]
    world.start_motion(crowd[1:], throng.MotionKind.MOVE_TO, halfway, id=4, finish=throng.Finish.SET)
    world.retarget_motion(crowd[1:], 4, [(-400, 200 * i, 0) for i in (1, 2, 3)])
    stage.run(30)
    world.stop_motion(crowd[1], 4)
    stage.run(40)
    assert_allclose(stage.read(Field.POSITION)[:, 0], [100, -100, -200, -200], atol=4)


def test_a_knee_bends_forward():
    leg = {"hip": (0, 0, 80), "knee": (0, 0, 40), "facing": (1, 0, 0)}
    poses = throng.World().solve_legs([leg | {"upper_length": 50, "lower_length": 50, "knee_lead": 100}])
    assert_allclose(poses["knee"], [(30, 0, 40)], atol=0.01)


def test_emitted_pedestrians_reach_their_goal_and_leave(make_stage):
    stage = make_stage(0, "pedestrian")
    world = stage.world
    route = world.add_route([{"corner": (300, -100, -10), "opposite": (400, 100, 100)}], leave_on_arrival=True)
    world.bake_navigation(stage.profile)
    emitter = world.add_emitter(
        stage.profile, (0, 0, 0), route=route, rate=0, limit=3, walk_speed={"least": 100, "most": 150}
    )
    world.set_emitter_rate(emitter, 1)
    arrivals = 0
    for _ in range(200):
        world.step(0.05)
        arrivals += np.count_nonzero(world.events()["kind"] == EventKind.ARRIVED)
    assert (arrivals, world.info()["characters"]) == (3, 0)


def test_samples_follow_their_distribution():
    values = throng.sample(10_000, seed=1, least=0, most=200, mean=130, deviation=10)
    assert_allclose([values.mean(), values.std()], [130, 10], atol=0.5)


def test_a_restored_world_replays_the_same_bits(make_stage):
    first, second = make_stage(), make_stage()
    first.run(10, (1, 0, 0))
    second.world.restore(memoryview(first.world.save()))
    for stage in (first, second):
        stage.run(10, (0, 1, 0))
    assert second.world.hash_state() == first.world.hash_state()


def test_a_client_that_mispredicts_is_corrected(make_stage):
    client, server = make_stage(1), make_stage(1)
    server.world.write(Field.POSITION, server.crowd, (50, 0, 0))
    truth = server.world.save(server.crowd[0])
    moves = [{"seconds": 0.1, "move_input": (1, 0, 0)}]
    for stage in (client, server):
        stage.world.apply_moves(stage.crowd, moves)
        stage.world.step(0.1)
    sent = client.world.record_moves(client.crowd, moves).tobytes()
    received = np.frombuffer(sent, throng.SAVED_MOVE)
    assert server.world.check_moves(server.crowd, received).tolist() == [True]

    replayed = client.world.correct(client.crowd[0], truth, received)
    assert server.world.check_moves(server.crowd, replayed).tolist() == [False]
    client.world.restore(truth, client.crowd[0])
    assert client.read(Field.POSITION)[0, 0] == 50
