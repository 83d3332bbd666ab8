"""The index after a restore, which hands it ids that it did not choose."""

import numpy as np

from ecs.world.entity_index import EntityIndex


def test_an_id_is_not_issued_again_after_a_restore():
    index = EntityIndex()
    ids = index.issue_many(5)
    index.reissue(ids[:2], next_id=3)
    assert index.issue() == 6


def test_restored_ids_that_want_one_slot_are_all_kept():
    index = EntityIndex()
    ids = np.array([1, 1 + len(index.ids), 1 + 2 * len(index.ids)])
    index.reissue(ids, next_id=int(ids[-1]) + 1)
    assert index.holds_many(ids).all()
