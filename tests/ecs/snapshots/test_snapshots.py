import math
import random
import threading
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from enum import Enum
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

import esper
import msgspec
import numpy as np
import pygame
import pytest

from ecs import (
    App,
    CaptureError,
    Clock,
    Component,
    Position,
    Ref,
    Restored,
    Scene,
    StaleError,
    TimeEffect,
    Timer,
    Tween,
    Velocity,
    move,
    presentation,
    system,
)
from tests.rig import Rig


@dataclass(frozen=True)
class Breed:
    name: str


class Pet(Component):
    breed: Ref[Breed] = None


@dataclass
class Box:
    value: Any = None


@dataclass(frozen=True)
class Born:
    count: int


class Mood(Enum):
    CALM = "calm"


class Pair(NamedTuple):
    left: int
    right: list


class Rules(msgspec.Struct, frozen=True):
    limits: list[int]


class Cached(msgspec.Struct, frozen=True, cache_hash=True):
    size: int


class Plain:
    def __init__(self, size):
        self.size = size

    def __eq__(self, other):
        return type(other) is Plain and self.size == other.size


@presentation
@dataclass
class Glow:
    age: float = 0.0
    lock: Any = field(default_factory=threading.Lock)


@system(clock=Clock.SIM)
def breed(tick):
    """Reads what `cull` sent in the step before."""
    for born in tick.read(Born):
        speeds = tick.random("speeds").normal(size=born.count)
        tick.world.spawn_batch(born.count, Position(), Velocity.columns(x=speeds))


@system(clock=Clock.SIM)
def cull(tick):
    """Its rolls go to rows, so their order matters."""
    ids = tick.gather(Position).entities
    tick.world.despawn_batch(ids[tick.random("cull").random(len(ids)) < 0.1])
    if tick.world.resource(Box).value.advance(tick):
        tick.time.scale_by(0.5, 0.05, clock=Clock.SIM, key="slow")
    tick.send(Born(3))


def colony():
    return Rig(breed, move, cull, resources=[Box(Timer(0.1, clock=Clock.SIM, repeat=True))])


def digest_at(rig, step):
    while rig.time.steps < step:
        rig.frames()
    return rig.world.digest()


@pytest.mark.parametrize("step", [0, 7, 20])
def test_a_restored_scene_goes_on_as_it_did_the_first_time(step):
    rig = colony()
    then, snapshot = digest_at(rig, step), rig.scene.snapshot()
    later = digest_at(rig, 50)
    for target in rig, rig, colony():
        target.scene.restore(snapshot)
        assert (target.time.steps, snapshot.steps, target.world.digest()) == (step, step, then)
        assert digest_at(target, 50) == later != then


def test_entities_come_back_with_their_ids_in_both_views_and_no_id_is_used_again():
    scene = Scene()
    world = scene.world
    parent = world.spawn(Position(1, 2), Box("a"))
    children = [world.spawn(Position(n), parent=parent) for n in range(3)]
    snapshot = scene.snapshot()
    world.despawn(parent)
    later = world.spawn_batch(5000, Position())
    scene.restore(snapshot)
    assert (len(world), world.children(parent)) == (4, children)
    world.activate()
    assert esper.get_components(Position, Box) == [(parent, (Position(1, 2), Box("a")))]
    assert world.spawn() > later.max()


def test_ids_that_share_a_slot_of_a_new_world_both_come_back():
    scene, other = Scene(), Scene()
    ids = scene.world.spawn_batch(1025, Position.columns(x=np.arange(1025)))
    scene.world.despawn_batch(ids[1:-1])
    other.restore(scene.snapshot())
    assert other.world.read(ids[[0, -1]], Position).x.tolist() == [0, 1024]


def test_live_objects_follow_their_entity_or_go_stale():
    scene = Scene()
    entity = scene.world.spawn(position := Position(1), Box(1))
    snapshot = scene.snapshot()
    position.x = 5
    scene.world.add(entity, velocity := Velocity())
    scene.restore(snapshot)
    assert position.x == 1
    with pytest.raises(StaleError):
        velocity.x = 1


def test_esper_does_not_go_on_serving_the_former_objects():
    scene = Scene()
    entity = scene.world.spawn(Box(1))
    snapshot = scene.snapshot()
    scene.world.activate()
    esper.get_component(Box)[0][1].value = 2
    scene.restore(snapshot)
    assert esper.get_component(Box) == [(entity, Box(1))]


def test_hooks_never_run():
    scene, calls = Scene(), []
    first = scene.world.spawn(Position())
    snapshot = scene.snapshot()
    scene.world.despawn(first)
    scene.world.spawn(Position())
    scene.world.on_add(Position, calls.append)
    scene.world.on_remove(Position, calls.append)
    scene.restore(snapshot)
    assert scene.world.exists(first)
    assert not calls


VALUES = [
    [None, True, 2**100, -(2**63), math.inf, "é", b"\0"],
    {(1, 2): {3}, "a": frozenset([4])},
    deque([1, 2], maxlen=2),
    Counter("aab"),
    defaultdict(list, a=[1]),
    range(1, 9, 2),
    np.float32(1.5),
    Mood.CALM,
    Pair(1, [2]),
    Rules([1]),
    {Cached(1)},
    Plain(3),
    Position(1, 2),
    Position,
    Tween(0, 1, 2, clock=Clock.SIM),
    pygame.Vector2(0.1, 2),
    pygame.Rect(1, 2, 3, 4),
    PureWindowsPath("a/b"),
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_plain_data_comes_back_equal(value):
    scene, other = Scene(), Scene()
    entity = scene.world.spawn(Box(value))
    other.restore(scene.snapshot())
    back = other.world.get(entity, Box).value
    assert back == value
    assert type(back) is type(value)


def test_a_snapshot_shares_nothing_with_the_scene_before_or_after_a_restore():
    scene = Scene()
    scene.world.add_resource(Box([np.zeros(2), random.Random(1)]))
    snapshot, rolls = scene.snapshot(), set()
    for _ in range(3):
        array, stream = scene.world.resource(Box).value
        assert not array.any()
        array += 1
        rolls.add(stream.random())
        scene.restore(snapshot)
    assert len(rolls) == 1


def test_sharing_cycles_and_live_views_are_kept():
    scene = Scene()
    world, shared = scene.world, []
    mover = world.spawn(Position(1))
    a, b = world.spawn(Box(shared)), world.spawn(Box(shared))
    shared += [world.get(a, Box), world.get(mover, Position)]
    scene.restore(scene.snapshot())
    back = world.get(a, Box).value
    assert back is world.get(b, Box).value is not shared
    assert back[0] is world.get(a, Box)
    back[1].x = 7
    assert world.get(mover, Position).x == 7


@pytest.mark.parametrize("value", [threading.Lock(), lambda: 0, iter([])])
def test_what_cannot_be_captured_is_refused_by_name(value):
    scene = Scene()
    scene.world.spawn(Box(Plain([value])))
    with pytest.raises(CaptureError, match=r"the component Box\.value\.size: a \w+ is not plain"):
        scene.snapshot()


def test_resources_come_and_go_and_those_of_presentation_are_left_alone():
    scene = Scene()
    world = scene.world
    glow, _ = world.add_resource(Glow()), world.add_resource(Box(1))
    snapshot = scene.snapshot()
    world.remove_resource(Box)
    world.add_resource(Plain(1))
    scene.restore(snapshot)
    assert (world.resource(Box), world.try_resource(Plain)) == (Box(1), None)
    assert world.resource(Glow) is glow


def test_refs_follow_their_names_into_another_scene():
    scene, other = Scene(), Scene()
    other.world.catalog(Breed).add(Breed("cat"))
    entity = scene.world.spawn(Pet(Breed("dog")))
    other.restore(scene.snapshot())
    assert other.world.get(entity, Pet).breed == Breed("dog")


def test_raw_timed_effects_are_left_out_and_the_others_come_back_in_order():
    rig = Rig()
    world, time = rig.world, rig.time
    screen = world.spawn(Position())
    world.add_resource(Box(time.freeze(screen, label="screen")))
    time.scale_by(0.5, key="pace", label="older")
    world.add(screen, TimeEffect(0.25, key="pace", label="newer"))
    time.freeze_for(1, label="hit-stop")
    struck = world.spawn(Position(), TimeEffect(0, 1, label="flinch"))
    time.scale = 2
    snapshot = rig.scene.snapshot()
    world.despawn(screen)
    time.scale = 1
    rig.scene.restore(snapshot)
    assert time.active_labels == ["screen", "older", "newer"]
    assert time.is_frozen
    assert world.has(struck, Position)
    assert not world.has(struck, TimeEffect)
    world.resource(Box).value.release()
    assert time.effective_scale == 0.5


def test_a_command_restores_between_steps_and_presentation_hears_of_it():
    rig = Rig(hears=[Restored])
    snapshot = rig.scene.snapshot()
    rig.scene.on_command(Born, lambda tick, _: tick.scene.restore(snapshot))
    rig.frames(5)
    rig.scene.command(Born(0))
    rig.frames()
    assert (rig.time.steps, len(rig.heard[Restored])) == (1, 1)


def test_waiting_commands_are_captured():
    rig, applied = Rig(), []
    rig.scene.on_command(Born, lambda _, command: applied.append(command))
    rig.scene.command(Born(1))
    snapshot = rig.scene.snapshot()
    rig.frames()
    rig.scene.restore(snapshot)
    rig.frames()
    assert applied == [Born(1), Born(1)]


def test_the_middle_of_a_step_is_refused():
    rig = Rig(system(clock=Clock.SIM)(lambda tick: tick.scene.snapshot()))
    with pytest.raises(RuntimeError, match="middle of a step"):
        rig.frames()
    assert rig.scene.snapshot().steps == 1


def test_a_scene_that_is_restored_and_then_pushed_keeps_its_clock():
    rig, scene = Rig(), Scene()
    rig.frames(5)
    scene.restore(rig.scene.snapshot())
    App().push(scene)
    assert scene.time.steps == 5


def test_nbytes_follows_the_columns():
    scene = Scene()
    scene.world.spawn_batch(10_000, Position())
    assert 240_000 <= scene.snapshot().nbytes < 250_000
