"""Checks and converts the ids and values given to `read`, `write` and the other bulk calls."""

from collections.abc import Iterable
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from ecs._util.arrays import Array, Ids
from ecs.world.component import Component, field_index
from ecs.world.storage import Storage

_ID = np.dtype(np.int64)


def as_ids(ids: ArrayLike) -> Ids:
    if type(ids) is np.ndarray and ids.dtype is _ID and ids.ndim == 1:
        return ids
    if isinstance(ids, int | np.integer):
        raise TypeError(f"ids must be an array or a list; for one entity, pass [{ids}]")
    array = np.asarray(ids if isinstance(ids, np.ndarray) else list(cast(Iterable[int], ids)))
    if array.ndim != 1 or (array.dtype.kind not in "iu" and array.size):
        raise TypeError(f"ids must be a flat array of ints, not {array.dtype}{array.shape}")
    return array.astype(np.int64, copy=False)


def encoded(
    storage: Storage, kind: type[Component], values: dict[str, Any], ids: Ids, summed: bool = False
) -> dict[int, Array]:
    """Checked values for these entities, by the index of their field."""
    by_index, count, entities = {}, len(ids), lambda: ids
    for name, value in values.items():
        index = field_index(kind, name)
        field = kind.__fields__[index].as_amount() if summed else kind.__fields__[index]
        checked = field.encode_many(value, count, storage.catalogs, entities)
        # Copied, since the value may be a view of a column that is about to be written.
        by_index[index] = np.array(checked, field.dtype)
    return by_index


def accumulate(storage: Storage, ids: Ids, kind: type[Component], amounts: dict[str, Any]) -> None:
    """Add to fields, and undo it all if a sum is out of its field's range."""
    by_index, fields = encoded(storage, kind, amounts, ids, summed=True), kind.__fields__
    limited = [index for index in by_index if fields[index].is_limited and len(ids)]
    before = storage.read(ids, kind) if limited else []
    storage.accumulate(ids, kind, by_index)
    try:
        for index in limited:
            fields[index].check_range(storage.read(ids, kind)[index], storage.catalogs, lambda: ids)
    except ValueError:
        storage.write(ids, kind, dict(enumerate(before)))
        raise
