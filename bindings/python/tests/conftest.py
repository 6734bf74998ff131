import numpy as np
import pytest

import throng


class Stage:
    """A row of characters along Y, 2 m apart, on a floor."""

    def __init__(self, count=4, preset=None, **options):
        self.world = throng.World(**options)
        self.floor = self.world.add_body(self.world.add_box((-1000, -1000, -10), (1000, 1000 + 200 * count, 0)))
        self.profile = self.world.add_profile(preset)
        self.crowd = self.world.add_characters(self.profile, np.outer(np.arange(count), (0, 200, 0)))

    def run(self, ticks, move=(0, 0, 0)):
        for _ in range(ticks):
            self.world.write(throng.Field.MOVE_INPUT, self.crowd, move)
            self.world.step(1 / 60)

    def read(self, field, **options):
        return self.world.read(field, self.crowd, **options)


@pytest.fixture
def make_stage():
    return Stage


@pytest.fixture
def stage():
    return Stage()
