"""Names for the kinds of numpy array that the engine passes around, and quick summaries."""

from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

ENTITY_MARK = "entity"

Array: TypeAlias = NDArray[Any]
"""A numpy array of any type, such as a column."""
Floats: TypeAlias = NDArray[np.float64]
"""An array of 64-bit floats."""
Mask: TypeAlias = NDArray[np.bool_]
"""An array of booleans."""
Indices: TypeAlias = NDArray[np.int64]
"""An array of integer indices into other arrays."""
Ids: TypeAlias = Annotated[NDArray[np.int64], ENTITY_MARK]
"""An array of entities. Digests and saves know it from other numbers by this annotation."""


def least(array: Array) -> Any:
    """`array.min()`, NaN included, in a third of its time on the small arrays of most steps."""
    return array.item(array.argmin())


def most(array: Array) -> Any:
    """`array.max()`, likewise."""
    return array.item(array.argmax())


def distinct(array: Array) -> Array:
    """`np.unique` of a flat array of ints, such as ids, but quicker when it is short."""
    in_order = array.copy()
    in_order.sort()
    if not np.count_nonzero(repeats := in_order[1:] == in_order[:-1]):
        return in_order
    return np.concatenate([in_order[:1], in_order[1:][~repeats]])
