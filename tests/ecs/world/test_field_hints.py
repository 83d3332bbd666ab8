from __future__ import annotations

import typing
from enum import IntEnum
from typing import ClassVar

import pytest

from ecs import F32, Component


def test_postponed_annotations_see_the_names_around_the_class():
    class Side(IntEnum):
        LEFT = 1

    class Facing(Component):
        side: Side = Side.LEFT
        angle: "F32" = 0.0  # noqa: UP037

    assert Facing(side=1).side is Side.LEFT
    assert [field.dtype.name for field in Facing.__fields__] == ["int64", "float32"]


def test_a_class_variable_may_name_its_own_class():
    class Point(Component):
        ORIGIN: ClassVar[Point]
        KNOWN: typing.ClassVar[list[Point]] = []
        x: float = 0.0

    assert Point.__match_args__ == ("x",)


def test_a_type_that_is_not_defined_yet_is_named_with_its_field():
    with pytest.raises(NameError, match=r"Early\.side is 'Later'.*above the class"):

        class Early(Component):
            side: Later

    class Later(IntEnum):
        LEFT = 1
