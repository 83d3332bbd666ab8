from typing import NamedTuple

import numpy as np
import pytest

from ecs import Component, Ref, World


class Tool(NamedTuple):
    name: str
    weight: float = 1.0
    colour: tuple = (1, 2, 3)


class Holding(Component):
    tool: Ref[Tool] = None


AXE, SAW = Tool("axe", 3.0), Tool("saw", 2.0)


def tools(world):
    return [holding.tool for _, (holding,) in world.each(Holding)]


def test_a_ref_is_an_object_singly_and_an_index_in_columns(world):
    ids = [world.spawn(Holding(tool)) for tool in (AXE, None, SAW)]
    catalog, indices = world.catalog(Tool), world.read(ids, Holding).tool
    assert tools(world) == [AXE, None, SAW]
    assert indices.tolist() == [catalog.index(AXE), 0, catalog.index(SAW)]
    assert catalog.column("weight")[indices].tolist() == [3, 0, 2]
    assert catalog.column("colour")[indices].tolist() == [[1, 2, 3], [0, 0, 0], [1, 2, 3]]
    assert (list(catalog), len(catalog), "axe" in catalog) == ([AXE, SAW], 2, True)
    assert len(World().catalog(Tool)) == 0


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (SAW, [SAW, SAW]),
        (None, [None, None]),
        (1, [AXE, AXE]),
        ([SAW, None], [SAW, None]),
        ([0, 1], [None, AXE]),
        (np.array([1, 0]), [AXE, None]),
        (np.fromiter([SAW, AXE], object), [SAW, AXE]),
    ],
)
def test_a_column_takes_items_or_indices(world, value, expected):
    world.spawn_batch(2, Holding(AXE))
    for batch in world.batches(Holding):
        batch[Holding].tool = value
    world.spawn_batch(2, Holding.columns(tool=value))
    assert tools(world) == expected * 2


@pytest.mark.parametrize("value", ["axe", 2, True, np.array([-1]), np.array([1.0]), [AXE, AXE]])
def test_a_column_refuses_anything_else(world, value):
    entity = world.spawn(Holding(AXE))
    with pytest.raises((TypeError, ValueError), match=r"Holding\.tool"):
        world.write([entity], Holding, tool=value)
    assert tools(world) == [AXE]


def test_refs_follow_a_replaced_namesake(world):
    world.spawn(Holding(AXE))
    catalog = world.catalog(Tool)
    assert catalog.column("weight")[1] == 3
    catalog.add(Tool("axe", 9.0))
    assert tools(world) == [catalog["axe"]] == [Tool("axe", 9.0)]
    assert catalog.column("weight")[1] == 9


def test_misuse_is_named(world):
    world.spawn(Holding(AXE))
    with pytest.raises(ValueError, match="two different Tools are named 'axe'"):
        world.spawn(Holding(Tool("axe", 9.0)))
    with pytest.raises(KeyError, match="did you mean 'axe'"):
        world.catalog(Tool)["axes"]
    with pytest.raises(TypeError, match="takes Tool"):
        world.catalog(Tool).add("axe")
    assert tools(world) == [AXE]
