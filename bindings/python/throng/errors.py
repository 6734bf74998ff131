"""What the engine raises. An argument of the wrong type or shape raises a plain TypeError or ValueError."""


class Error(Exception):
    """The engine refused a call. The message says why."""


class InvalidArgumentError(Error, ValueError):
    """A number is not finite, or is out of range."""


class StaleHandleError(Error, LookupError):
    """What a handle stood for was removed, or never existed."""


class UnsupportedError(Error):
    """This CPU cannot run the backend."""


class BadSnapshotError(Error, ValueError):
    """A snapshot is damaged, or is of a world that was set up differently."""


class BadBakeError(Error, ValueError):
    """A saved navigation mesh is damaged, or is of another level."""


class CancelledError(Error):
    """A bake's `progress` returned False."""


class IncompleteError(Error, MemoryError):
    """Memory ran out part-way through a change. The world may be restored, or stepped on."""


class BadScenarioError(Error, ValueError):
    """A scenario, a file that it names or a saved run cannot be used. The message gives the place."""
