import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import throng
from throng import Among

# Through the stage's row of characters, whose radius is 34 cm.
SHOT = {"start": (0, -200, 88), "end": (0, 900, 88)}


@pytest.fixture
def wall(stage):
    return stage.world.add_body(stage.world.add_box((-100, 290, 0), (100, 310, 200)))


def test_a_cast_meets_what_it_is_among(stage, wall):
    hit = stage.world.cast([SHOT])[0]
    assert (hit["character"], hit["body"]) == (stage.crowd[0], 0)
    assert hit["distance"] == pytest.approx(166, abs=0.2)
    hit = stage.world.cast([SHOT], Among.BODIES)[0]
    assert (hit["character"], hit["body"]) == (0, wall)
    assert hit["distance"] == pytest.approx(490, abs=0.2)


def test_a_cast_passes_through_one_character_for_all_or_one_for_each(stage):
    first, second = stage.crowd[:2]
    assert_array_equal(stage.world.cast([SHOT] * 2, ignored=first)["character"], [second, second])
    assert_array_equal(stage.world.cast([SHOT] * 2, ignored=[0, int(first)])["character"], [first, second])


def test_an_overlap_lists_touches_query_by_query_and_nearest_first(stage, wall):
    blast = {"start": (0, 600, 150), "end": (0, 600, 150), "radius": 50}
    miss = {"start": (0, 0, 500), "end": (0, 0, 600)}
    counts, touches = stage.world.overlap([SHOT, miss, blast])
    assert_array_equal(counts, [5, 0, 1])
    shot, _, blown = np.split(touches, counts.cumsum()[:-1])
    assert_allclose(shot["distance"], [166, 366, 490, 566, 766], atol=0.2)
    assert_array_equal(shot["body"], [0, 0, wall, 0, 0])
    assert_array_equal(blown["character"], stage.crowd[3:])
    _, touches = stage.world.overlap([SHOT], Among.CHARACTERS, ignored=stage.crowd[0])
    assert_array_equal(touches["character"], stage.crowd[1:])


def test_the_nearest_characters_keep_to_their_count_range_and_layers(stage):
    find, point = stage.world.find_nearest_characters, (0, 450, 88)
    counts, touches = find([point, (0, -5000, 88)], most=2)
    assert_array_equal(counts, [2, 2])
    assert_array_equal(touches["character"], stage.crowd[[2, 3, 0, 1]])
    assert_allclose(touches["distance"], [16, 116, 4966, 5166], atol=0.01)
    assert find(point, most=9, range=120)[0] == [2]
    assert find(point, ignored=stage.crowd[2])[1]["character"] == stage.crowd[3]
    assert find(point, ignored_layers=2**32 - 1)[0] == [0]
    assert find((0, 4.5, 0.88), space=throng.Space.METRES)[1]["character"] == stage.crowd[2]


def test_no_queries_give_empty_results(stage):
    assert len(stage.world.cast([], ignored=stage.crowd[0])) == 0
    assert [len(each) for each in (*stage.world.overlap([]), *stage.world.find_nearest_characters([]))] == [0] * 4
