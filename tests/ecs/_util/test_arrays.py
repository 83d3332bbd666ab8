import numpy as np
import pytest

from ecs._util.arrays import distinct


@pytest.mark.parametrize("values", [[], [4], [3, -1, 2], [5, 5], [2, 9, 2, 1, 9, 9]])
def test_distinct_values_come_in_order_in_a_new_array(values):
    array = np.array(values, np.int64)
    assert distinct(array).tolist() == sorted(set(values))
    assert array.tolist() == values
