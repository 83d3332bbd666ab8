"""Checking and copying the arrays in events that systems send to ask for something."""

import numpy as np
from numpy.typing import ArrayLike

from ecs import Array


def event_columns(event: object, **fields: ArrayLike) -> list[Array]:
    """Flat copies of one length, in which a single value stands for every row.

    A sender's columns may have changed by the time that the event is read, and a mistake that is
    refused here is blamed on the sender. `target` holds ids, and the other fields numbers.
    """
    arrays = [_column(event, name, values) for name, values in fields.items()]
    if len(lengths := set(map(len, arrays))) == 1:
        return arrays
    lengths -= {1}
    if len(lengths) > 1:
        found = ", ".join(f"{name} has {len(a)}" for name, a in zip(fields, arrays, strict=True))
        raise ValueError(f"the fields of {type(event).__name__} differ in length: {found}")
    (length,) = lengths
    return [array if len(array) == length else array.repeat(length) for array in arrays]


def _column(event: object, name: str, values: ArrayLike) -> Array:
    array, holds_ids = np.array(values, ndmin=1), name == "target"
    if array.ndim > 1 or (len(array) and array.dtype.kind not in ("iu" if holds_ids else "iuf")):
        wanted = "an id or a row of ids" if holds_ids else "a number or a row of numbers"
        raise TypeError(f"{type(event).__name__}.{name} must be {wanted}, not {values!r}")
    if not holds_ids and np.count_nonzero(np.isfinite(array)) < len(array):
        raise ValueError(f"{type(event).__name__}.{name} must be finite")
    return array.astype(np.int64 if holds_ids else np.float64, copy=False)
