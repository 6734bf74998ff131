import signal
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import throng
from throng import Cause, EventKind, Field, Space, Travel

WEST, EAST, ROOF, SKY = (-500, 0, 0), (500, 0, 0), (700, -700, 300), (0, 0, 5000)
GAP = {"corner": (-50, 600, -10), "opposite": (50, 1000, 200)}
RADIUS = throng.parameters()["radius"]


class Court:
    """A floor 20 m square. A wall parts west from east but for a gap at its north end, and a hut stands in the east."""

    def __init__(self):
        self.world = world = throng.World()
        world.add_body(world.add_box((-1000, -1000, -10), (1000, 1000, 0)))
        self.wall = world.add_body(world.add_box((-10, -1000, 0), (10, 600, 500)))
        world.add_body(world.add_box((500, -900, 0), (900, -500, 300)))
        self.profile = world.add_profile()

    def path(self, start, goal):
        paths, corners = self.world.find_paths(self.profile, start, goal)
        return paths[0], corners

    def reaches(self, start, goal):
        return self.world.check_reachable(self.profile, start, goal).item()

    def spawn(self, feet):
        return self.world.add_characters(self.profile, feet)

    def run(self, seconds):
        """Gives the events of all that time."""
        return np.concatenate([self.world.step(1 / 30) or self.world.events() for _ in range(round(30 * seconds))])

    def feet(self, characters):
        return self.world.read(Field.POSITION, characters)[0]


@pytest.fixture
def court():
    return Court()


def point(place):
    return [{"corner": place, "opposite": place}]


def wide_floor():
    """So wide that its bake reports several times."""
    world = throng.World(threads=1)
    world.add_body(world.add_box((0, 0, -10), (50_000, 50_000, 0)))
    return world, world.add_profile()


def test_paths_come_with_their_corners_lengths_and_causes(court):
    paths, corners = court.world.find_paths(court.profile, WEST, [(-500, 300, 0), EAST, ROOF, SKY])
    assert paths["cause"].tolist() == [Cause.NONE, Cause.NONE, Cause.NO_WAY, Cause.NO_GROUND]
    assert paths["corner_count"].sum() == len(corners)
    assert paths["length"][0] == pytest.approx(300, abs=1)

    detour = corners["point"][paths["first_corner"][1] :][: paths["corner_count"][1]]
    assert_allclose(detour[[0, -1]], [WEST, EAST], atol=5)
    assert 600 < detour[:, 1].max() < 600 + 3 * RADIUS
    assert paths["length"][1] == pytest.approx(np.linalg.norm(np.diff(detour, axis=0), axis=1).sum(), rel=1e-3)


def test_one_start_or_one_goal_serves_for_all(court):
    world, profile = court.world, court.profile
    assert world.check_reachable(profile, WEST, [EAST, ROOF]).tolist() == [True, False]
    assert world.check_reachable(profile, [EAST, SKY, WEST], WEST).tolist() == [True, False, True]
    assert world.check_reachable(profile, [WEST, ROOF], [ROOF, ROOF]).tolist() == [False, True]
    assert [len(each) for each in world.find_paths(profile, np.zeros((0, 3)), EAST)] == [0, 0]


def test_nearest_points_are_in_the_space_that_they_were_asked_in(court):
    asked = np.array([(-5, 2, 1), (-5, 2, 50)], np.float32)
    nearest, found = court.world.find_nearest_points(court.profile, asked, 200, Space.METRES)
    assert found.tolist() == [True, False]
    assert_allclose(nearest, [(-5, 2, 0), (-5, 2, 50)], atol=0.05)


def test_random_points_can_be_reached_and_follow_their_seed(court):
    def pick(seed):
        return court.world.pick_reachable_points(court.profile, np.tile(WEST, (200, 1)), 10_000, seed)

    points, found = pick(1)
    assert found.all()
    assert court.world.check_reachable(court.profile, WEST, points).all()
    assert 60 < np.count_nonzero(points[:, 0] > 0) < 140
    assert_array_equal(pick(1)[0], points)
    assert (pick(2)[0] != points).any()


def test_a_ray_along_the_mesh_stops_short_of_a_wall(court):
    hits = court.world.cast_nav_rays(court.profile, [WEST, WEST, SKY], [EAST, (-500, 500, 0), EAST])
    assert hits["on_mesh"].tolist() == [True, True, False]
    assert hits["blocking"].tolist() == [True, False, True]
    assert -10 - 2 * RADIUS < hits["point"][0, 0] < -10
    assert_allclose(hits["t"][:2], [(hits["point"][0, 0] + 500) / 1000, 1], atol=1e-3)
    assert_allclose(hits["normal"][0], (-1, 0, 0), atol=0.05)


def test_the_mesh_lists_its_islands_and_areas(court):
    door = court.world.add_area(**GAP)
    polygons, vertices = court.world.nav_mesh(court.profile)
    assert vertices.shape == (polygons["vertex_count"].sum(), 3)
    firsts = vertices[polygons["first_vertex"]]
    assert_allclose(firsts[polygons["island"] == 0, 2], 0, atol=RADIUS)
    assert np.isclose(firsts[polygons["island"] > 0, 2], 300, atol=5).any()
    assert set(polygons["area"]) == {0, door}


def test_a_door_closes_opens_and_goes(court):
    door = court.world.add_area(closed=True, **GAP)
    assert not court.reaches(WEST, EAST)
    court.world.set_area(door)
    assert court.reaches(WEST, EAST)
    court.world.set_area(door, closed=True)
    assert not court.reaches(WEST, EAST)
    court.world.remove_area(door)
    assert court.reaches(WEST, EAST)


def test_a_path_goes_round_mud_that_costs_enough(court):
    trip = (-500, -600, 0), (-500, 600, 0)
    mud = court.world.add_area(corner=(-700, -200, -10), opposite=(-300, 200, 100), cost=20)
    assert court.path(*trip)[0]["length"] > 1280
    court.world.set_area(mud, cost=1)
    assert court.path(*trip)[0]["length"] == pytest.approx(1200, abs=10)


def test_a_ladder_leads_to_a_roof_until_it_is_removed(court):
    ladder = court.world.add_link((700, -440, 0), (700, -560, 300), kind=Travel.LADDER, climb_speed=300)
    corners = court.path(EAST, ROOF)[1]
    assert corners["link"][corners["travel"] == Travel.LADDER].tolist() == [ladder]

    climber = court.spawn(EAST)
    court.world.write(Field.DESTINATION, climber, ROOF)
    ways = {court.world.step(1 / 30) or court.world.read(Field.TRAVEL, climber).item() for _ in range(180)}
    assert ways == {Travel.WALK, Travel.LADDER}
    assert_allclose(court.feet(climber), ROOF, atol=50)
    court.world.remove_link(ladder)
    assert not court.reaches(EAST, ROOF)


def test_a_profile_may_drop_from_a_roof(court):
    paths, corners = court.world.find_paths(court.world.add_profile(max_drop=400), ROOF, EAST)
    assert paths["cause"].tolist() == [Cause.NONE]
    assert Travel.DROP in corners["travel"]
    assert not court.world.check_reachable(court.world.add_profile(max_drop=100), ROOF, EAST).any()


def test_an_unreachable_goal_is_reported_once_with_its_cause(court):
    walker = court.spawn(EAST)
    court.world.write(Field.DESTINATION, walker, ROOF)
    events = court.run(4)
    assert events["cause"][events["kind"] == EventKind.UNREACHABLE].tolist() == [Cause.NO_WAY]
    assert court.world.read(Field.UNREACHABLE, walker).tolist() == [Cause.NO_WAY]


def test_followers_heed_a_changed_route_and_stop_when_it_is_removed(court):
    walker, route = court.spawn(WEST), court.world.add_route(point((-500, -800, 0)))
    court.world.write(Field.ROUTE, walker, route)
    court.run(0.5)
    assert court.feet(walker)[1] < -50
    court.world.change_route(route, point((-500, 900, 0)))
    court.run(1.2)
    court.world.remove_route(route)
    court.run(2)
    assert 0 < court.feet(walker)[1] < 700
    assert not court.world.read(Field.VELOCITY, walker).any()


def test_a_route_may_lead_to_a_character(court):
    hunter, quarry = court.spawn([WEST, EAST]).reshape(2, 1)
    court.world.write(Field.ROUTE, hunter, court.world.add_route(quarry=quarry[0], quarry_reach=200))
    court.run(6)
    assert np.linalg.norm(court.feet(hunter) - court.feet(quarry)) <= 200


def test_a_saved_bake_leaves_nothing_to_bake_in_the_same_level(court):
    court.world.bake_navigation(court.profile)
    bake, other = court.world.save_navigation(), Court()
    assert len(other.world.save_navigation()) < len(bake)
    other.world.load_navigation(memoryview(bake))
    assert other.world.save_navigation() == bake
    assert_array_equal(other.path(WEST, EAST)[1], court.path(WEST, EAST)[1])

    other.world.remove_body(other.wall)
    with pytest.raises(throng.BadBakeError, match="stale"):
        other.world.load_navigation(bake)


def test_a_bake_reports_its_progress():
    world, profile = wide_floor()
    reports = []
    world.bake_navigation(profile, lambda done, total: reports.append((done, total)))
    assert len(reports) > 1
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1] > 1


@pytest.mark.parametrize(
    ("progress", "error", "words"),
    [
        (lambda _: False, throng.CancelledError, "cancelled"),
        (lambda _: np.False_, throng.CancelledError, "cancelled"),
        (lambda _: "stop", TypeError, "must be True or False"),
        (lambda _: 1 / 0, ZeroDivisionError, "division"),
        (lambda _: signal.raise_signal(signal.SIGINT), KeyboardInterrupt, None),
        (lambda world: world.step(0), RuntimeError, "inside a bake's progress"),
    ],
)
def test_a_bake_that_its_progress_stops_can_be_finished_later(progress, error, words):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it
    world, profile = wide_floor()
    with pytest.raises(error, match=words):
        world.bake_navigation(profile, lambda *_: progress(world))
    part = world.save_navigation()
    world.bake_navigation(profile)
    assert len(world.save_navigation()) > len(part)


def test_worlds_that_share_a_level_can_bake_and_ask_at_once():
    def ask(world):
        profile = world.add_profile()
        paths = world.find_paths(profile, (100, 100, 0), (19_900, 19_900, 0))[0]
        world.bake_navigation(profile, lambda *_: True)
        return paths["length"].item()

    owner = wide_floor()[0]
    with ThreadPoolExecutor(4) as pool:
        lengths = list(pool.map(ask, [throng.World(share_level_with=owner) for _ in range(4)]))
    assert lengths == [ask(wide_floor()[0])] * 4
    assert lengths[0] == pytest.approx(19_800 * 2**0.5, rel=0.02)
