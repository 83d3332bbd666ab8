"""Entities made from one template own what they may change, and refer to the same things."""

import threading
from collections import deque
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pygame
import pytest
from msgspec import Struct

from ecs import App, Clock, Image, Position, Prefab, Timer


@dataclass
class Holder:
    held: Any = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Sealed:
    held: Any


class Packed(Struct, gc=False):
    held: Any


class Pair(NamedTuple):
    name: str
    held: Any


@dataclass
class Tool:
    name: str
    held: Any = field(default_factory=list)


def by_add_batch(world, *templates):
    ids = world.spawn_batch(2)
    for template in templates:
        world.add_batch(ids, template)
    return ids


WAYS = {
    "spawn_batch": lambda world, *templates: world.spawn_batch(2, *templates),
    "Prefab.spawn_batch": lambda world, *templates: Prefab("it", templates).spawn_batch(world, 2),
    "Prefab.spawn": lambda world, *templates: [Prefab("it", templates).spawn(world) for _ in "ab"],
    "add_batch": by_add_batch,
}


@pytest.fixture(params=WAYS)
def two_of(request, world):
    return lambda it: [world.get(entity, type(it)) for entity in WAYS[request.param](world, it)]


def test_a_list_is_unshared_at_any_depth_and_in_any_container(two_of):
    def bottom(holder):
        (pair,) = holder.held.held["key"][0].held
        return pair.held.held[0]

    within = Tool("not in a catalog", np.array([[], None], object))
    template = Holder(Sealed({"key": deque([Packed((Pair("pair", within),))])}))
    first, second = two_of(template)
    bottom(first).append(1)
    assert [bottom(each) for each in (first, second, template)] == [[1], [], []]


def test_whatever_can_change_is_each_entitys_own(two_of):
    values = [set(), bytearray(1), np.zeros(1), Timer(1, clock=Clock.SIM), Position(1, 2)]
    for value in [*values, pygame.Vector2(1, 2), pygame.Rect(1, 2, 3, 4), pygame.Color("red")]:
        first, second = two_of(Holder(value))
        assert first.held == second.held == value
        assert len({id(first.held), id(second.held), id(value)}) == 3


def test_what_a_template_only_refers_to_stays_the_same_thing(scene, world, two_of):
    world.catalog(Tool).add(axe := Tool("axe"))
    boss = world.spawn(Position(), Sealed([]))
    things = [
        *(axe, Image.circle(2), Prefab("rock"), pygame.Surface((1, 1)), threading.Lock()),
        *(world, scene, scene.time, scene.camera, App(), scene.time.scale_by(2)),
        *(world.add_resource(Holder()), world.get(boss, Position), world.get(boss, Sealed)),
        *(np.random.default_rng(1), Holder().__repr__, Sealed((1, "constant")), Clock.SIM),
    ]
    for holder in two_of(Holder(things)):
        assert holder.held is not things
        assert list(map(id, holder.held)) == list(map(id, things))


def test_a_class_can_ask_to_be_shared(two_of):
    class Squad:
        def __deepcopy__(self, memo):
            return self

    squad = Squad()
    assert [holder.held is squad for holder in two_of(Holder(squad))] == [True, True]


def test_a_bound_method_follows_its_object(two_of):
    class Brain:
        def __init__(self):
            self.state = self.think

        def think(self):
            return self

    assert [brain.state() is brain for brain in two_of(Brain())] == [True, True]


@pytest.mark.parametrize("way", list(WAYS)[:3])
def test_templates_that_refer_to_each_other_do_so_on_each_entity(world, way):
    tool = Tool("gun", held=3)
    for entity in WAYS[way](world, Holder(tool), tool):
        assert world.get(entity, Holder).held is world.get(entity, Tool) is not tool
