import numpy as np
import pytest
from numpy.testing import assert_array_equal

import throng
from throng import DistributionKind, Field

WAIT = {"least": 5, "most": 300, "mean": 60, "deviation": 30}


def test_a_gate_is_shut_opened_and_removed(stage):
    def count_across(ticks):
        stage.run(ticks, (1, 0, 0))
        return (stage.read(Field.POSITION)[:, 0] > 100).sum()

    stage.world.add_body(stage.world.add_box((500, -1000, 0), (510, 1000, 300)))
    gate = stage.world.add_gate((100, -500, 0), (100, 900, 0), rate=0)
    assert count_across(60) == 0
    stage.world.set_gate_rate(gate, 1)
    assert count_across(90) == 2
    stage.world.remove_gate(gate)
    assert count_across(10) == 4
    with pytest.raises(throng.StaleHandleError, match="gate"):
        stage.world.set_gate_rate(gate, 1)
    with pytest.raises(throng.InvalidArgumentError, match="rate is -1"):
        stage.world.add_gate((0, 0, 0), (0, 90, 0), rate=-1)


def test_a_log_normal_sample_is_normal_in_its_logarithms():
    logs = np.log(throng.sample(20_000, kind=DistributionKind.LOG_NORMAL, most=1e4, mean=60, deviation=30))
    assert logs.var() == pytest.approx(np.log(1.25), rel=0.03)
    assert logs.mean() == pytest.approx(np.log(60) - np.log(1.25) / 2, abs=0.01)
    with pytest.raises(throng.InvalidArgumentError, match="normal or log-normal"):
        throng.sample(1, kind=2, **WAIT)


def test_each_character_waits_at_a_waypoint_for_its_own_draw(stage):
    onward = stage.world.add_route([{"corner": (900, 0, 0), "opposite": (900, 0, 0)}])
    here = [{"corner": (-100, -100, -10), "opposite": (100, 900, 100)}]
    stop = stage.world.add_route(here, next=onward, wait=WAIT, wait_seed=3, wait_kind=DistributionKind.LOG_NORMAL)
    stage.world.write(Field.ROUTE, stage.crowd, stop)
    stage.run(1)
    assert_array_equal(stage.read(Field.START_DELAY), throng.sample(4, 3, DistributionKind.LOG_NORMAL, **WAIT))


def test_parties_are_written_read_and_refused(stage):
    stage.world.write(Field.PARTY, stage.crowd, [0, 7, 7, 2**24])
    for wrong in (-1, 1.5, 2**24 + 1, np.nan):
        with pytest.raises(throng.InvalidArgumentError, match=r"values\[3\]"):
            stage.world.write(Field.PARTY, stage.crowd, [1, 1, 1, wrong])
    parties = stage.read(Field.PARTY)
    assert parties.dtype == np.uint32
    assert_array_equal(parties, [0, 7, 7, 2**24])


def test_a_priority_is_part_of_a_profile_and_has_a_range():
    assert throng.parameters()["priority"] == 0
    boss, minion = throng.World(), throng.World()
    boss.add_profile(priority=255)
    minion.add_profile(priority=254)
    with pytest.raises(throng.BadSnapshotError, match="other profiles"):
        minion.restore(boss.save())
    with pytest.raises(throng.InvalidArgumentError, match="priority is 256"):
        boss.add_profile(priority=256)
