import math

import pytest

from ecs._util.checks import non_negative, positive
from ecs._util.text import did_you_mean


@pytest.mark.parametrize("check", [non_negative, positive])
@pytest.mark.parametrize("value", [-1, math.nan, math.inf, "1", None])
def test_a_bad_number_is_named(check, value):
    error = ValueError if isinstance(value, int | float) else TypeError
    with pytest.raises(error, match="speed must be"):
        check("speed", value)


def test_zero_is_non_negative_but_not_positive():
    assert repr((non_negative("speed", 0), positive("speed", 2))) == "(0.0, 2.0)"
    with pytest.raises(ValueError, match="above 0"):
        positive("speed", 0)


def test_only_a_close_name_is_suggested():
    assert did_you_mean("sped", ["speed", "size"]) == "; did you mean 'speed'?"
    assert did_you_mean("colour", ["speed"]) == ""
