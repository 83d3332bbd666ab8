import math

import numpy as np
import pytest

from components import Afflict, Damage, Shove, StatusDef, Summon, Triggered
from ecs import Prefab

ORB, BURN = Prefab("orb"), StatusDef(name="burn", title="")


def test_one_value_stands_for_every_row():
    assert Damage(7, [1, 2]).target.tolist() == [7, 7]
    assert Damage([7, 8], 3).amount.tolist() == [3.0, 3.0]
    assert Damage([], 3).amount.tolist() == Damage(7, []).target.tolist() == []
    assert Shove([7, 8], 0, [1, 2]).x.tolist() == [0, 0]
    assert Summon(ORB, 1, 2).y.tolist() == [2]
    assert Afflict(7, BURN, 1).target.tolist() == Triggered("t", 7, 0, 0).target.tolist() == [7]


def test_an_event_keeps_what_it_was_sent_with_when_a_column_changes():
    x = np.array([1.0, 2.0])
    summon = Summon(ORB, x, x)
    x += 100
    assert summon.x.tolist() == [1, 2]


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: Damage([1, 2], [1, 2, 3]), ValueError, "target has 2, amount has 3"),
        (lambda: Damage(np.array([True, False]), 1), TypeError, "Damage.target must be an id"),
        (lambda: Damage(1.5, 1), TypeError, "Damage.target must be an id"),
        (lambda: Damage(1, None), TypeError, "Damage.amount must be a number"),
        (lambda: Shove(1, [[1]], 0), TypeError, "Shove.x must be a number"),
        (lambda: Summon(ORB, 0, math.nan), ValueError, "Summon.y must be finite"),
    ],
)
def test_a_mistake_is_named_where_the_event_is_made(make, error, message):
    with pytest.raises(error, match=message):
        make()
