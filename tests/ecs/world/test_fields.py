from enum import IntEnum

import numpy as np
import pytest

from ecs import F32, NO_ENTITY, Component, Entity, NonNegative, Ref


class Mood(IntEnum):
    CALM = 0
    ANGRY = 2


class Everything(Component):
    real: float = 0.0
    small: F32 = 0.0
    whole: int = 0
    flag: bool = False
    target: Entity = NO_ENTITY
    mood: Mood = Mood.CALM
    factor: NonNegative = 1.0


def test_each_type_has_its_column_and_reads_back_as_itself(world):
    entity = world.spawn(Everything(0.1, 0.5, 2**62, True, 7, Mood.ANGRY))
    live, columns = world.get(entity, Everything), world.read([entity], Everything)
    names = Everything.__match_args__
    assert live == Everything(0.1, 0.5, 2**62, True, 7, Mood.ANGRY)
    types = [float, float, int, bool, int, Mood, float]
    assert [type(getattr(live, name)) for name in names] == types
    dtypes = ["f8", "f4", "i8", "?", "i8", "i8", "f8"]
    assert [getattr(columns, name).dtype for name in names] == dtypes


@pytest.mark.parametrize("hint", [str, list[int], float | None, Ref["Later"]])
def test_other_types_are_refused(hint):
    with pytest.raises(TypeError, match=r"Bad\.x"):
        type(Component)("Bad", (Component,), {"__annotations__": {"x": hint}})


def assign_to_batch(world, entity, name, value):
    for batch in world.batches(Everything):
        setattr(batch[Everything], name, np.array([value]))


WRITES = {
    "constructor": lambda w, e, name, value: w.add(e, Everything(**{name: value})),
    "attribute": lambda w, e, name, value: setattr(w.get(e, Everything), name, value),
    "scalar": lambda w, e, name, value: w.write([e], Everything, **{name: value}),
    "array": lambda w, e, name, value: w.write([e], Everything, **{name: np.array([value])}),
    "add_batch": lambda w, e, name, value: w.add_batch([e], Everything.columns(**{name: [value]})),
    "batch": assign_to_batch,
}


@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("whole", 1.5, TypeError),
        ("whole", 1.0, TypeError),
        ("whole", np.uint64(2**63), ValueError),
        ("real", "1", TypeError),
        ("real", None, TypeError),
        ("flag", 1, TypeError),
        ("target", True, TypeError),
        ("mood", False, TypeError),
        ("factor", -1.0, ValueError),
        ("factor", np.nan, ValueError),
        ("factor", np.inf, ValueError),
        ("mood", 1, ValueError),
    ],
)
def test_a_bad_value_raises_on_every_path(world, write, name, value, error):
    entity = world.spawn(Everything())
    with pytest.raises(error, match=f"(?i){name}"):
        WRITES[write](world, entity, name, value)
    assert world.get(entity, Everything) == Everything()


@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("whole", np.uint64(2**63 - 1)),
        ("whole", np.True_),
        ("real", np.True_),
        ("real", 3),
        ("small", 0.25),
        ("mood", 2),
    ],
)
def test_a_value_that_fits_is_taken_on_every_path(world, write, name, value):
    entity = world.spawn(Everything())
    WRITES[write](world, entity, name, value)
    assert getattr(world.get(entity, Everything), name) == value


@pytest.mark.parametrize("dtype", [np.uint64, np.bool_])
def test_counts_of_any_integer_type_accumulate_exactly(world, dtype):
    entity = world.spawn(Everything(whole=2**60))
    world.accumulate([entity] * 3, Everything, whole=np.array([1, 0, 1], dtype))
    assert world.get(entity, Everything).whole == 2**60 + 2


@pytest.mark.parametrize("name", ["flag", "target", "mood"])
def test_only_quantities_accumulate(world, name):
    with pytest.raises(TypeError, match="not a quantity"):
        world.accumulate([world.spawn(Everything())], Everything, **{name: 0})


def test_accumulating_below_zero_raises_and_changes_nothing(world):
    entity = world.spawn(Everything())
    with pytest.raises(ValueError, match="factor must be finite and at least 0"):
        world.accumulate([entity, entity], Everything, real=1, factor=-0.75)
    assert world.get(entity, Everything) == Everything()
    world.accumulate([entity, entity], Everything, factor=[-3, 2.5])
    assert world.get(entity, Everything).factor == 0.5


def test_arithmetic_in_place_is_checked(world):
    world.spawn(Everything())
    for batch in world.batches(Everything):
        with pytest.raises(TypeError):
            batch[Everything].whole += 0.5
        with pytest.raises(ValueError, match="factor"):
            batch[Everything].factor -= 2
        with pytest.raises(ValueError, match="no Mood"):
            batch[Everything].mood += 1
