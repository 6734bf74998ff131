"""The compiled part of the package. Each method is the call of throng.h with its name, and keeps its rules."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, TypeAlias, TypedDict, Unpack, type_check_only

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Buffer

from . import structs
from .enums import Among, Backend, DistributionKind, Field, MotionKind, Quantity, Space
from .structs import Handle

_Handles: TypeAlias = NDArray[np.uint64]
_Records: TypeAlias = NDArray[np.void]
_Points: TypeAlias = NDArray[np.float64]
_Goals: TypeAlias = _Records | Sequence[structs.Goal]
_Queries: TypeAlias = _Records | Sequence[structs.Query]
_Touches: TypeAlias = tuple[NDArray[np.int64], _Records]
_Moves: TypeAlias = _Records | Sequence[structs.SavedMove]

__version__: str

# For arrays of records, which are passed without a copy. Start from np.zeros.
GOAL: np.dtype[np.void]
LEG: np.dtype[np.void]
POSE: np.dtype[np.void]
QUERY: np.dtype[np.void]
SAVED_MOVE: np.dtype[np.void]

def is_available(backend: Backend) -> bool:
    """Whether this CPU runs it."""

def presets() -> list[str]:
    """The names that `World.add_profile` takes."""

def parameters(preset: str | None = None) -> structs.ProfileDef:
    """Every parameter of a profile, with the preset's value or the default, in cm. See also `World.parameters`."""

def sample(
    count: int, seed: int = 0, kind: DistributionKind = ..., **distribution: Unpack[structs.Distribution]
) -> NDArray[np.float64]:
    """Even between `least` and `most`, or with a `deviation`, normal and cut off at those two."""

def convert(quantity: Quantity, values: ArrayLike, source: Space, target: Space) -> NDArray[np.float64]:
    """Values in other axes and units. Here `Space.NATIVE` is centimetres."""

class World:
    """A level and its characters. Calls release the GIL, and calls from several threads take turns."""

    def __init__(self, share_level_with: World | None = None, **options: Unpack[structs.WorldDef]) -> None:
        """With a `space`, it takes and gives everything in those axes and units, defaults included."""
    def step(self, seconds: float, characters: ArrayLike | None = None) -> None:
        """Lets time pass for everyone, or only for `characters`."""
    def info(self) -> structs.WorldInfo: ...
    def hash_state(self) -> int:
        """The same on any backend and thread count."""
    def characters(self) -> _Handles:
        """Everyone, in order of index."""
    def moved(self) -> _Handles:
        """Those whose position or yaw differs from the previous one."""
    def events(self) -> _Records:
        """What happened in the last step, with the members of `structs.Event`."""
    def add_mesh(
        self,
        vertices: ArrayLike,
        triangles: ArrayLike | None = None,
        materials: ArrayLike | None = None,
        space: Space = ...,
        solid: bool = False,
    ) -> int:
        """Makes a shape. Without `triangles`, rows of three indices, it takes the vertices three at a time.

        It is hollow, unless `solid` says that the triangles are the whole surface of something convex.
        """
    def add_heightfield(
        self, heights: ArrayLike, spacing: ArrayLike, holes: ArrayLike | None = None, materials: ArrayLike | None = None
    ) -> int:
        """Makes a shape from `heights[y, x]`, or `[z, x]` where Y is up. `holes` and `materials` go by square."""
    def add_box(self, corner: ArrayLike, opposite: ArrayLike) -> int:
        """Makes a shape, which `add_body` puts in the level."""
    def add_sphere(self, centre: ArrayLike, radius: float) -> int: ...
    def add_capsule(self, start: ArrayLike, end: ArrayLike, radius: float) -> int:
        """Makes a shape from the centres of its caps: the header's `from` and `to`."""
    def add_convex(self, points: ArrayLike, space: Space = ...) -> int:
        """Makes a shape from the hull of the points."""
    def triangles(self, shape: Handle) -> _Points:
        """For drawing it: `[triangle, corner, axis]`."""
    def release_shape(self, shape: Handle) -> None: ...
    def add_body(self, shape: Handle, **options: Unpack[structs.BodyDef]) -> int: ...
    def remove_body(self, body: Handle) -> None: ...
    def place_body(self, body: Handle, **pose: Unpack[structs.Pose]) -> None:
        """Puts it there at once, carrying nobody."""
    def move_bodies(self, bodies: ArrayLike, poses: _Records | Sequence[structs.Pose]) -> None:
        """Sets where moving bodies go in the next step."""
    def set_surface(self, body: Handle, surface_velocity: ArrayLike = (0, 0, 0), friction: float = 1.0) -> None:
        """Replaces both: to start or stop a belt, say."""
    def add_volume(self, **options: Unpack[structs.VolumeDef]) -> int: ...
    def change_volume(self, volume: Handle, **options: Unpack[structs.VolumeDef]) -> None:
        """Replaces its whole definition."""
    def remove_volume(self, volume: Handle) -> None: ...
    def add_trigger(self, **options: Unpack[structs.TriggerDef]) -> int:
        """A box, sphere or capsule that reports who enters and leaves. The result is the `id` of its events."""
    def remove_trigger(self, trigger: Handle) -> None: ...
    def place_trigger(self, trigger: Handle, **pose: Unpack[structs.Pose]) -> None:
        """Puts it there at once, passing nobody on the way."""
    def move_triggers(self, triggers: ArrayLike, poses: _Records | Sequence[structs.Pose]) -> None:
        """Sets where they go in the next step. Whoever one passes both enters and leaves it."""
    def sweep(self, queries: _Queries) -> _Records:
        """The first contact of each capsule, sphere or ray with a body, with the members of `structs.Hit`."""
    def cast(self, queries: _Queries, among: Among = ..., ignored: ArrayLike | None = None) -> _Records:
        """As `sweep`, but it meets characters too. `ignored` is one to pass through, or one for each query, or 0."""
    def overlap(self, queries: _Queries, among: Among = ..., ignored: ArrayLike | None = None) -> _Touches:
        """How many things each query touches, and every `structs.Touch`, query by query and nearest first."""
    def find_nearest_characters(
        self,
        points: ArrayLike,
        most: int = 1,
        range: float = ...,
        ignored: ArrayLike | None = None,
        ignored_layers: int = 0,
        space: Space = ...,
    ) -> _Touches:
        """As `overlap`, for the `most` capsules nearest to each point. By default, `range` has no limit."""
    def parameters(self, preset: str | None = None) -> structs.ProfileDef:
        """Every parameter of a profile, with the preset's value or the default, in this world's unit."""
    def add_profile(self, preset: str | None = None, **parameters: Unpack[structs.ProfileDef]) -> int: ...
    def add_characters(self, profile: Handle, positions: ArrayLike, space: Space = ...) -> _Handles:
        """Adds one at rest for each row of `positions`, which are of the feet."""
    def remove_characters(self, characters: ArrayLike) -> None: ...
    def read(
        self, field: Field, characters: ArrayLike, out: NDArray[Any] | None = None, space: Space = ...
    ) -> NDArray[Any]:
        """One number or one row for each character. `out`, which may be a view, is filled and returned."""
    def read_transforms(self, characters: ArrayLike, share: float = 1.0) -> NDArray[Any]:
        """A 4 by 4 matrix of each one's feet and yaw, `share` of the way through the last step."""
    def write(self, field: Field, characters: ArrayLike, values: ArrayLike, space: Space = ...) -> None:
        """Takes one value for each character, or one for all."""
    def knock_back(
        self, characters: ArrayLike, displacements: ArrayLike, seconds: float, space: Space = ...
    ) -> None: ...
    def move_characters(
        self, characters: ArrayLike, displacements: ArrayLike, slide: bool = False, space: Space = ...
    ) -> _Records:
        """Sweeps them at once, and gives the first hit of each."""
    def solve_legs(self, legs: _Records | Sequence[structs.Leg]) -> _Records:
        """Two-bone IK, giving the members of `structs.LegPose`."""
    def start_motion(
        self,
        characters: ArrayLike,
        kind: MotionKind,
        curve: Sequence[structs.CurveKey] = (),
        **options: Unpack[structs.MotionDef],
    ) -> None: ...
    def stop_motion(self, characters: ArrayLike, id: int) -> None: ...
    def retarget_motion(self, characters: ArrayLike, id: int, targets: ArrayLike, space: Space = ...) -> None: ...
    def add_route(self, goals: _Goals = (), **options: Unpack[structs.RouteDef]) -> int:
        """Write the result to `Field.ROUTE`. Each follower makes for the nearest goal, or for the `quarry`."""
    def change_route(self, route: Handle, goals: _Goals = (), **options: Unpack[structs.RouteDef]) -> None:
        """Replaces its whole definition."""
    def remove_route(self, route: Handle) -> None:
        """Its followers stop."""
    def add_link(self, start: ArrayLike, end: ArrayLike, **options: Unpack[structs.LinkDef]) -> int:
        """A jump or a ladder between two places for the feet: the header's `from` and `to`."""
    def remove_link(self, link: Handle) -> None: ...
    def add_area(self, **options: Unpack[structs.AreaDef]) -> int:
        """An upright box that paths weigh or avoid: mud, a road or a door."""
    def remove_area(self, area: Handle) -> None: ...
    def set_area(self, area: Handle, cost: float = 1.0, closed: bool = False) -> None:
        """Replaces both, and bakes nothing."""
    def add_gate(self, start: ArrayLike, end: ArrayLike, **options: Unpack[structs.GateDef]) -> int:
        """A line on the floor that at most `rate` characters a second cross: the header's `from` and `to`."""
    def set_gate_rate(self, gate: Handle, rate: float) -> None:
        """In characters a second. A rate of 0 shuts it."""
    def remove_gate(self, gate: Handle) -> None: ...
    def bake_navigation(self, profile: Handle, progress: Callable[[int, int], bool | None] | None = None) -> None:
        """Bakes every tile that the profile's mesh lacks. Ctrl-C stops it.

        `progress(done, total)` must not use any world. If it returns False, the bake raises `CancelledError`. If it
        raises, so does the bake.
        """
    def save_navigation(self) -> bytes:
        """The tiles that have been baked so far, for every size of character."""
    def load_navigation(self, bake: Buffer) -> None:
        """Needs a world with the same fixed bodies. A refused bake changes nothing."""
    def find_paths(
        self, profile: Handle, starts: ArrayLike, goals: ArrayLike, space: Space = ...
    ) -> tuple[_Records, _Records]:
        """A `structs.Path` for each pair, and every `structs.Corner` of them all. One start or goal may serve all."""
    def check_reachable(
        self, profile: Handle, starts: ArrayLike, goals: ArrayLike, space: Space = ...
    ) -> NDArray[np.bool_]:
        """Whether each of those paths would reach its goal."""
    def find_nearest_points(
        self, profile: Handle, points: ArrayLike, range: float, space: Space = ...
    ) -> tuple[_Points, NDArray[np.bool_]]:
        """The nearest points of the mesh within `range`, and which were found. The rest are as they were given."""
    def pick_reachable_points(
        self, profile: Handle, starts: ArrayLike, range: float, seed: int = 0, space: Space = ...
    ) -> tuple[_Points, NDArray[np.bool_]]:
        """A random point that each start leads to within about `range`, and which were found."""
    def cast_nav_rays(self, profile: Handle, starts: ArrayLike, ends: ArrayLike, space: Space = ...) -> _Records:
        """Follows the mesh in straight lines, giving the members of `structs.NavHit`."""
    def nav_mesh(self, profile: Handle) -> tuple[_Records, _Points]:
        """Bakes the whole mesh. Gives its polygons, with the members of `structs.NavPolygon`, and their vertices."""
    def add_emitter(
        self, profile: Handle, places: ArrayLike, space: Space = ..., **options: Unpack[structs.EmitterDef]
    ) -> int: ...
    def set_emitter_rate(self, emitter: Handle, rate: float) -> None: ...
    def save(self, character: Handle | None = None) -> bytes:
        """A snapshot of the world, or of one character."""
    def restore(self, snapshot: Buffer, character: Handle | None = None) -> None:
        """Needs a world with the same set-up. A refused snapshot changes nothing."""
    def apply_moves(self, characters: ArrayLike, moves: _Moves) -> None:
        """Writes each move's commands to its character, for the next step."""
    def record_moves(self, characters: ArrayLike, moves: _Moves) -> _Records:
        """After the step: the moves, with their outcomes."""
    def check_moves(self, characters: ArrayLike, moves: _Moves) -> NDArray[np.bool_]:
        """After the step: which were mispredicted."""
    def apply_actions(self, character: Handle, actions: Sequence[structs.Action]) -> None:
        """Makes all of these calls in order, or none. A `value` has as many numbers as its field or call takes."""
    def correct(
        self, character: Handle, snapshot: Buffer, moves: _Moves, actions: Sequence[structs.Action] = ()
    ) -> _Records:
        """Restores one character, replays each move after its actions, and gives the moves with their new outcomes."""

@type_check_only
class _Line(TypedDict):
    crossings: int
    first_time: float
    last_time: float
    flow_per_s: float

@type_check_only
class _Area(TypedDict):
    density_per_m2: float
    speed_m_per_s: float

class Simulation:
    """A scenario in progress, as `throng run` runs it."""

    def __init__(
        self,
        scenario: str | PathLike[str] | dict[str, Any],
        threads: int = 0,
        backend: Backend = ...,
        resume: str | PathLike[str] | None = None,
        seed: int = 0,
    ) -> None:
        """Takes a file, or what one holds. The paths in a dictionary start from the working directory.

        `resume` is a file from `save`, or from `throng run --save`, of the same scenario and seed.
        `seed` varies every random draw, as `throng run --seed` does.
        """
    @staticmethod
    def town(count: int, threads: int = 0, backend: Backend = ...) -> Simulation:
        """The demo: a crowd that wanders a generated town."""
    def tick(self) -> None:
        """Gives the commands that are due, steps, and measures."""
    def save(self, file: str | PathLike[str]) -> None:
        """Writes a file from which the run can resume, bit for bit."""
    def run(self, until: float | None = None) -> None:
        """Ticks until that time, or to the end of the scenario."""
    @property
    def world(self) -> World:
        """Free to read and write. The scenario does not hear of steps, removals or restores made through it."""
    @property
    def duration(self) -> float: ...
    @property
    def tick_rate(self) -> float: ...
    @property
    def time(self) -> float: ...
    @property
    def characters(self) -> _Handles:
        """Those in the run now, in order of id."""
    @property
    def ids(self) -> NDArray[np.uint32]:
        """Their ids, as in the command's output."""
    @property
    def arrived(self) -> int: ...
    @property
    def unreachable(self) -> int:
        """How often someone found no way to their goal."""
    @property
    def evacuation_time(self) -> float | None:
        """When the last arrived; None while anyone has yet to."""
    @property
    def lines(self) -> dict[str, _Line]:
        """The scenario's measuring lines so far, by name."""
    @property
    def areas(self) -> dict[str, _Area]: ...
