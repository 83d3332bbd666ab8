import copy
from dataclasses import dataclass
from typing import ClassVar

import pytest

from ecs import Component, Position, StaleError, Velocity


class Hull(Component):
    points: float
    plates: int = 2
    LIMIT: ClassVar[int] = 9


def test_the_constructor_is_like_a_dataclass():
    assert Hull(1.5) == Hull(1.5, 2) == Hull(plates=2, points=1.5) != Hull(1.5, 3)
    assert Position(1, 2) != Velocity(1, 2)
    assert repr(Hull(1)) == "Hull(points=1.0, plates=2)"
    assert Hull.__match_args__ == ("points", "plates")
    assert Hull.LIMIT == 9


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Hull(), "Hull.points has no default"),
        (lambda: Hull(1, 2, 3), "has 2 fields, got 3"),
        (lambda: Hull(1, points=1), "multiple values for argument 'points'"),
        (lambda: Hull(1, plate=1), "did you mean 'plates'"),
        (lambda: Hull.columns(points=[1], plate=[1]), "did you mean 'plates'"),
    ],
)
def test_bad_arguments_are_named(make, message):
    with pytest.raises(TypeError, match=message):
        make()


@pytest.mark.parametrize("name", ["columns", "set", "_hidden", "from", "top speed"])
def test_reserved_field_names_are_refused(name):
    with pytest.raises(TypeError, match="cannot have a field named"):
        type(Component)("Bad", (Component,), {"__annotations__": {name: float}})


def test_a_field_may_be_named_like_anything_that_a_constructor_uses():
    class Odd(Component):
        self: float = 1.0
        type: bool = False

    assert (Odd(self=2).self, Odd(3.0, True).type) == (2.0, True)


def test_the_dataclass_decorator_is_refused():
    with pytest.raises(TypeError, match="needs no @dataclass"):

        @dataclass
        class Twice(Component):
            x: float = 0.0


def test_a_subclass_adds_fields_and_overrides_defaults(world):
    class Armoured(Hull):
        plates = 5
        points: float = 10.0
        shiny: bool = True

    assert Armoured() == Armoured(10, 5, True)
    assert Hull(1).plates == 2
    entity = world.spawn(Armoured())
    assert world.get(entity, Armoured).plates == 5
    assert not world.has(entity, Hull)


def test_an_overriding_default_is_checked():
    with pytest.raises(TypeError, match=r"Bad\.plates takes int"):

        class Bad(Hull):
            plates = 0.5


def test_a_misspelt_field_raises_loose_or_live(world):
    for position in Position(), world.get(world.spawn(Position()), Position):
        with pytest.raises(AttributeError):
            position.z = 1


def test_the_object_given_to_spawn_is_the_live_one(world):
    position = Position(1, 2)
    entity = world.spawn(position)
    assert world.get(entity, Position) is position
    position.x += 1
    assert world.read([entity], Position).x[0] == 2
    world.write([entity], Position, y=7)
    assert position.y == 7


def test_a_live_object_follows_its_row(world):
    first = world.spawn(Position())
    position = Position(1, 2)
    entity = world.spawn(position)
    world.despawn(first)
    world.add(entity, Velocity())
    world.spawn_batch(5000, Position(), Velocity())
    world.gather(Position)
    position.x += 1
    assert world.read([entity], Position).x[0] == 2


def test_an_object_whose_entity_is_gone_raises(world):
    position = Position()
    world.despawn(world.spawn(position))
    world.spawn_batch(5000, Position())
    with pytest.raises(StaleError, match="is gone"):
        _ = position.x
    with pytest.raises(StaleError):
        position.x = 1
    with pytest.raises(StaleError):
        world.spawn(position)
    assert repr(position) == "<stale Position>"


def test_a_removed_object_keeps_its_values_and_can_move(world):
    position = Position(3, 4)
    world.remove(world.spawn(position), Position)
    assert world.get(world.spawn(position), Position) == Position(3, 4)


def test_an_object_removed_in_bulk_is_stale(world):
    position = Position()
    world.remove_batch([world.spawn(position)], Position)
    with pytest.raises(StaleError, match="has lost it"):
        _ = position.x


def test_a_copy_is_loose(world):
    position = Position(1, 2)
    world.spawn(position)
    twin = copy.copy(position)
    world.spawn(twin)
    twin.x = 9
    assert (position, twin) == (Position(1, 2), Position(9, 2))


def test_a_field_annotated_again_keeps_its_default():
    class Heavy(Hull):
        plates: float

    assert repr(Heavy(1)) == "Heavy(points=1.0, plates=2.0)"


@pytest.mark.parametrize("method", ["__init__", "__post_init__"])
def test_a_constructor_that_rows_would_skip_is_refused(method):
    with pytest.raises(TypeError, match="Own cannot have an __init__ or a __post_init__"):
        type(Component)("Own", (Component,), {method: lambda self: None})


def test_a_mixin_must_not_let_misspelt_fields_through():
    class Open:
        pass

    class Slotted:
        __slots__ = ()

        def twice(self):
            return 2 * self.x

    class Good(Slotted, Position):
        pass

    assert Good(3).twice() == 6
    with pytest.raises(TypeError, match="its base Open"):

        class Bad(Open, Position):
            pass
