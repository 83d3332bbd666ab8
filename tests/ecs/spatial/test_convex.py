import math

import numpy as np
import pytest

from ecs.spatial import convex

SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("centre", [0, 50 - 20j])
def test_normals_point_outwards_in_either_order_and_anywhere(order, centre):
    corner = SQUARE[::order] * 10 + centre
    normal, depth = convex.faces_of(corner)
    assert convex.separation(corner, normal, depth, centre + 7) == (1, -3)
    out, gap = convex.separation(corner, normal, depth, centre + 13 + 14j)
    assert (out, gap) == pytest.approx((0.6 + 0.8j, 5))
    share, face = convex.time_of_impact(normal, depth, centre - 30j, 80j)
    assert (share, normal[face]) == pytest.approx((0.25, -1j))
    assert convex.time_of_impact(normal, depth, centre - 30j, 19j)[0] == math.inf


def test_a_shape_slides_along_a_polygon_at_any_speed():
    wall = SQUARE * 100
    faces = convex.grown(wall, convex.faces_of(wall)[0], 200 + 0j, np.array([5, -3 + 2j, -3 - 2j]))
    place, velocity = convex.slide([faces], 0j, 1e6 + 30j, 7 + 2j)
    assert (place, velocity) == pytest.approx((95 + 30j, 2j), abs=0.01)
    assert convex.slide([], 0j, 5j, 1j) == (5j, 1j)


@pytest.mark.parametrize(
    ("corner", "message"),
    [
        ([], "three corners"),
        ([0, 1, 2], "three corners"),
        ([0, 1, 1, 1j], "repeated"),
        ([0, 1, math.nan], "finite"),
        ([9, 1 + 1j, 9j, -9 - 9j], "convex"),
    ],
)
def test_what_is_no_convex_polygon_is_refused(corner, message):
    with pytest.raises(ValueError, match=message):
        convex.faces_of(np.array(corner, complex))
