import numpy as np
import pytest

from ecs.world.column_memory import allocate

DTYPES = list(map(np.dtype, [np.float64, np.float32, np.int64, np.bool_, np.int32]))


@pytest.mark.parametrize("rows", [1, 64, 65, 4096])
def test_columns_are_aligned_apart_and_long_enough(rows):
    columns, blocks = allocate(DTYPES, rows)
    assert [column.dtype for column in columns] == DTYPES
    assert len(blocks) == 3, "one for each width"
    for number, column in enumerate(columns):
        assert len(column) >= rows
        assert column.flags.c_contiguous
        assert column.ctypes.data % 64 == 0
        assert not any(np.shares_memory(column, other) for other in columns[:number])


def test_moving_a_row_of_each_block_moves_it_in_every_column():
    columns, blocks = allocate(DTYPES, 2)
    values = [-0.1, 2.5, -(2**62), True, -7]
    for column, value in zip(columns, values, strict=True):
        column[1] = value
    for block in blocks:
        block[:, 0] = block[:, 1]
    assert [column[0] for column in columns] == values
