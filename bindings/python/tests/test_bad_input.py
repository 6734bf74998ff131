import numpy as np
import pytest

import throng
from throng import Field, InvalidArgumentError, StaleHandleError

CASES = [
    (lambda w, c: w.write(Field.VELOCITY, c, np.zeros((3, 3))), ValueError, r"shape \(3, 3\), but needs \(4, 3\)"),
    (lambda w, c: w.write(Field.VELOCITY, c, (1, 2)), ValueError, r"shape \(2,\), but needs \(3,\)"),
    (lambda w, c: w.write(Field.VELOCITY, c, 1), ValueError, r"values has shape \(\)"),
    (lambda w, c: w.write(Field.VELOCITY, c, []), ValueError, r"values has shape \(0,\)"),
    (lambda w, c: w.write(Field.YAW, c, "north"), TypeError, "values must be numbers"),
    (lambda w, c: w.write(Field.YAW, c, [0, 0, np.nan, 0]), InvalidArgumentError, r"values\[2\]"),
    (lambda w, c: w.write(Field.YAW, c, 0, space=99), InvalidArgumentError, "space"),
    (lambda w, c: w.write(Field.STUCK, c, 0), InvalidArgumentError, "cannot be written"),
    (lambda w, c: w.read(999, c), InvalidArgumentError, "999"),
    (lambda w, c: w.read(Field.YAW, c > 0), TypeError, "characters must be whole numbers, not bool"),
    (lambda w, c: w.read(Field.YAW, [-1]), ValueError, "characters must be from 0"),
    (lambda w, c: w.read(Field.YAW, c.reshape(2, 2)), ValueError, "one handle or a row"),
    (lambda w, c: w.read(Field.YAW, [12345]), StaleHandleError, r"characters\[0\]"),
    (lambda w, c: w.read(Field.YAW, c, out=[0] * 4), TypeError, "out must be a NumPy array"),
    (lambda w, c: w.read(Field.YAW, c, out=np.zeros(3)), ValueError, r"out has shape \(3,\)"),
    (lambda w, c: w.read(Field.YAW, c, out=np.zeros(4, "i2")), TypeError, "out must hold"),
    (lambda w, c: w.read(Field.YAW, c, out=np.zeros(4)[::-1]), ValueError, "out must run forward"),
    (lambda w, c: w.read(Field.YAW, c, out=np.broadcast_to(0.0, 4)), ValueError, "out is read-only"),
    (lambda w, c: w.read(Field.FLOOR_BODY, c, out=np.zeros(4)), TypeError, "out must hold uint64"),
    (lambda w, c: w.step(-1), InvalidArgumentError, "seconds"),
    (lambda w, c: w.add_profile(raduis=30), TypeError, 'did you mean "radius"'),
    (lambda w, c: w.add_profile(radius="wide"), TypeError, "radius must be a number, not 'wide'"),
    (lambda w, c: w.add_profile(radius=-1), InvalidArgumentError, "radius"),
    (lambda w, c: w.add_profile(jump_count=np.float32(1.5)), TypeError, "jump_count must be a whole number"),
    (lambda w, c: w.add_profile(avoidance=None), TypeError, "avoidance must be True or False"),
    (lambda w, c: w.add_profile("pigeon"), InvalidArgumentError, "pigeon"),
    (lambda w, c: w.add_volume(corner=(0, 0)), TypeError, "corner must be 3 numbers"),
    (lambda w, c: w.add_body(1, pose={"position": (0, 0, "up")}), TypeError, r"pose.position\[2\]"),
    (lambda w, c: w.add_mesh(np.eye(3), [(0, 1, 3)]), InvalidArgumentError, "uses vertex 3"),
    (lambda w, c: w.add_mesh(np.eye(3), [(0, 1, 2**32)]), ValueError, "triangles must be from 0"),
    (lambda w, c: w.add_mesh(np.eye(3), materials=[1, 2]), ValueError, "materials has shape"),
    (lambda w, c: w.add_mesh(np.zeros((4, 3))), ValueError, "multiple of 3"),
    (lambda w, c: w.add_heightfield([1, 2], (1, 1)), ValueError, "heights must be a grid"),
    (lambda w, c: w.add_heightfield(np.eye(3), (1, 1), holes=np.eye(3, dtype=bool)), ValueError, "holes has shape"),
    (lambda w, c: w.sweep(np.zeros(1, throng.LEG)), TypeError, "queries must be a row of records"),
    (lambda w, c: w.apply_moves(c, [{}]), ValueError, "moves has 1 elements, but needs 4"),
    (lambda w, c: w.restore(b"not a snapshot"), throng.BadSnapshotError, "snapshot"),
    (lambda w, c: w.load_navigation(w.save()), throng.BadBakeError, "bake|navigation"),
    (lambda w, c: w.bake_navigation(1, progress=5), TypeError, "progress must be callable"),
    (lambda w, c: w.find_paths(1, np.eye(3), np.eye(3)[:2]), ValueError, r"goals has shape \(2, 3\), but needs \(3, 3"),
    (lambda w, c: w.cast_nav_rays(1, (0, 0, 0), (0, np.nan, 0)), InvalidArgumentError, "ends"),
    (lambda w, c: w.find_nearest_points(1, (0, 0, 0), -1), InvalidArgumentError, "range"),
    (lambda w, c: w.add_link((0, 0, 0), (1, 2)), TypeError, "end must be 3 numbers"),
    (lambda w, c: w.add_area(cost=0.5), InvalidArgumentError, "cost"),
    (lambda w, c: w.set_area(1, closed=None), TypeError, "closed must be True or False"),
    (lambda w, c: w.add_profile(unit=100), TypeError, "unit"),
    (lambda w, c: w.parameters("pigeon"), InvalidArgumentError, "pigeon"),
    (lambda w, c: w.cast([{}], among=9), InvalidArgumentError, "among"),
    (lambda w, c: w.cast([{}], ignored=c), ValueError, "ignored has 4 elements, but needs 1"),
    (lambda w, c: w.overlap([{"radius": -1}]), InvalidArgumentError, "radius"),
    (lambda w, c: w.find_nearest_characters((0, 0, 0), most=-1), TypeError, "most must be a whole number"),
    (lambda w, c: w.find_nearest_characters((0, 0, 0), range=-1), InvalidArgumentError, "range"),
    (lambda w, c: w.add_sphere((0, 0, 0), -1), InvalidArgumentError, "radius"),
    (lambda w, c: w.add_capsule((0, 0, 0), (0, 0), 1), TypeError, "end must be 3 numbers"),
    (lambda w, c: w.add_convex(np.eye(4)[:, :3] * (1, 1, 0)), InvalidArgumentError, "plane"),
    (lambda w, c: w.add_mesh(np.eye(3), solid=None), TypeError, "solid must be True or False"),
    (lambda w, c: w.triangles(12345), StaleHandleError, "shape"),
    (lambda w, c: w.set_surface(12345), StaleHandleError, "body"),
    (lambda w, c: w.add_body(w.add_sphere((0, 0, 0), 9), friction=-1), InvalidArgumentError, "friction"),
    (lambda w, c: w.add_trigger(radius=-1), InvalidArgumentError, "radius"),
    (lambda w, c: w.place_trigger(5), throng.Error, "trigger"),
    (lambda w, c: w.move_triggers([1, 2], [{}]), ValueError, "poses has 1 elements, but needs 2"),
    (lambda w, c: w.move_triggers([2**32], [{}]), ValueError, "triggers must be from 0"),
    (lambda w, c: w.apply_actions(c[0], {}), TypeError, "actions must be a list"),
    (lambda w, c: w.apply_actions(c[0], [1]), TypeError, r"actions\[0\] must be a dictionary"),
    (lambda w, c: w.apply_actions(c[0], [{"value": 1}]), TypeError, r"actions\[0\].value must be 3 numbers"),
    (lambda w, c: w.apply_actions(c[0], [{"valeu": 1}]), TypeError, 'did you mean "value"'),
    (lambda w, c: w.apply_actions(c[0], [{"field": 999, "value": 1}]), InvalidArgumentError, "999"),
    (lambda w, c: w.apply_actions(c[0], [{"motion": {"curve": 1}}]), TypeError, "motion.curve must be a list"),
    (lambda w, c: w.apply_actions(c[0], [{"value": (0, 0, 9)}, {"kind": 99}]), InvalidArgumentError, r"actions\[1\]"),
    (lambda w, c: w.correct(c[0], w.save(c[0]), [{"seconds": 0.1}], [{"kind": 99}]), InvalidArgumentError, "kind"),
]


@pytest.mark.parametrize(("call", "error", "words"), CASES)
def test_a_refusal_names_its_cause_and_changes_nothing(stage, call, error, words):
    before = stage.world.hash_state()
    with pytest.raises(error, match=words):
        call(stage.world, stage.crowd)
    assert stage.world.hash_state() == before


def test_a_backend_of_another_cpu_is_refused():
    foreign = next(backend for backend in throng.Backend if not throng.is_available(backend))
    with pytest.raises(throng.UnsupportedError, match="backend"):
        throng.World(backend=foreign)
