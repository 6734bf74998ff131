"""Batched character movement over NumPy arrays.

Units are centimetres, seconds, kilograms and degrees, right-handed with Z up, unless a call is given a Space.
"""

from ._core import (
    GOAL,
    LEG,
    POSE,
    QUERY,
    SAVED_MOVE,
    Simulation,
    World,
    __version__,
    convert,
    is_available,
    parameters,
    presets,
    sample,
)
from .enums import Backend, EventKind, Field, Finish, Gait, Mode, MotionKind, Quantity, RotationMode, Space
from .errors import (
    BadScenarioError,
    BadSnapshotError,
    Error,
    IncompleteError,
    InvalidArgumentError,
    StaleHandleError,
    UnsupportedError,
)

__all__ = [
    "GOAL",
    "LEG",
    "POSE",
    "QUERY",
    "SAVED_MOVE",
    "Backend",
    "BadScenarioError",
    "BadSnapshotError",
    "Error",
    "EventKind",
    "Field",
    "Finish",
    "Gait",
    "IncompleteError",
    "InvalidArgumentError",
    "Mode",
    "MotionKind",
    "Quantity",
    "RotationMode",
    "Simulation",
    "Space",
    "StaleHandleError",
    "UnsupportedError",
    "World",
    "__version__",
    "convert",
    "is_available",
    "parameters",
    "presets",
    "sample",
]
