from ecs.world.hierarchy import Hierarchy


def test_links_are_sorted_by_child_for_a_binary_search():
    hierarchy = Hierarchy()
    hierarchy.replace({9: 2, 4: 1, 7: 4})
    children, parents = hierarchy.links()
    assert (children.tolist(), parents.tolist()) == ([4, 7, 9], [1, 4, 2])
