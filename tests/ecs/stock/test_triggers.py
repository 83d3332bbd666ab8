import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from ecs import (
    Clock,
    Collider,
    Component,
    Lifetime,
    LifetimePlugin,
    MotionPlugin,
    Position,
    TimeScale,
    Velocity,
    stored_as,
    teleport,
)
from ecs.saves import SaveFormat
from ecs.stock.bodies.components import Body, Solid
from ecs.stock.bodies.plugin import BodyPlugin
from ecs.stock.transform import LocalTransform, TransformPlugin
from ecs.stock.triggers import Trigger, TriggerEntered, TriggerLeft, TriggerPlugin, entities_inside
from tests.ecs.rig import STEP, Rig

ROOT = Path(__file__).parents[3]
SAVES = SaveFormat("triggers")


@stored_as("tests.Sword")
class Sword(Component):
    pass


@stored_as("tests.Enemy")
class Enemy(Component):
    pass


class Logged(Rig):
    """Logs each event in the step that sent it, and what a system makes of it in the next."""

    def __init__(self):
        super().__init__()
        self.log, self.slashes, self.partings = [], [], []
        for plugin in MotionPlugin, BodyPlugin, TransformPlugin, TriggerPlugin, LifetimePlugin:
            self.scene.add_plugin(plugin())
        self.add(lambda tick: self._log(tick), priority=-2000)
        self.add(lambda tick: self._play(tick))

    def _log(self, tick):
        for kind, word in (TriggerEntered, "enter"), (TriggerLeft, "leave"):
            for event in tick.read(kind):
                pairs = zip(event.trigger.tolist(), event.other.tolist(), strict=True)
                self.log += [(word, *pair) for pair in pairs]

    def _play(self, tick):
        for kind, found in (TriggerEntered, self.slashes), (TriggerLeft, self.partings):
            for event in tick.read(kind):
                found += event.pairs(tick.world, Sword, Enemy)

    def events(self, steps=1):
        self.log.clear()
        self.run(steps)
        return self.log.copy()


@pytest.fixture
def rig():
    return Logged()


def visit(trigger, other):
    return [("enter", trigger, other), ("leave", trigger, other)]


def test_a_walker_enters_stays_and_leaves(rig):
    door = rig.world.spawn(Position(10, 0), Trigger(4, 4))
    walker = rig.world.spawn(Position(), Velocity(60, 0), Body(2, 2), Collider(1))
    assert rig.events(7) == []  # edge to edge
    assert rig.events() == [("enter", door, walker)]
    assert rig.events(4) == []
    assert entities_inside(rig.world, door) == [walker]
    assert entities_inside(rig.world, door, Enemy) == []
    assert rig.events() == [("leave", door, walker)]
    assert rig.events(5) == entities_inside(rig.world, door) == []


@pytest.mark.parametrize(
    ("trigger", "other", "inside", "outside"),
    [
        (Trigger(20, 10), Body(2, 2), (10.9, 5.9), (11, 0)),
        (Trigger(20, 10), Collider(5), (12.9, 8.9), (13.1, 9.1)),
        (Trigger(radius=5), Body(20, 10), (-12.9, 8.9), (-13.1, 9.1)),
        (Trigger(radius=2), Collider(3), (2.9, -3.9), (3.1, -4.1)),
        (Trigger(20, 10, radius=2), Collider(3), (12.9, 8.9), (13.1, 9.1)),
    ],
)
def test_corners_are_exact(rig, trigger, other, inside, outside):
    area = rig.world.spawn(Position(), trigger)
    x, y = zip(inside, outside, strict=True)
    within, _ = rig.world.spawn_batch(2, Position.columns(x=x, y=y), other)
    assert rig.events() == [("enter", area, within)]


def test_layers_choose_who_is_seen(rig):
    any_layer, second = (rig.world.spawn(Position(), Trigger(9, 9, hits=hits)) for hits in (-1, 2))
    a, b, c = (
        rig.world.spawn(Position(), shape)
        for shape in (Body(1, 1), Body(1, 1, layer=6), Collider(layer=2))
    )
    rig.run()
    assert entities_inside(rig.world, any_layer) == [a, b, c]
    assert entities_inside(rig.world, second) == [b, c]


@pytest.mark.parametrize("shape", [Body, lambda *_: Collider(0.5)], ids=["body", "collider"])
def test_a_fast_mover_enters_and_leaves_a_thin_trigger_in_one_step(rig, shape):
    line = rig.world.spawn(Position(300, 0), Trigger(0, 50))
    rig.world.spawn(Position(300, 27), Trigger(0, 50))
    rig.world.spawn(Position(500, 0), Solid(10, 100))  # which takes the body's velocity away
    fast = rig.world.spawn(Position(), Velocity(60_000, 0), shape(1, 1))
    assert rig.events() == visit(line, fast)
    assert rig.events(2) == []


def test_a_jump_passes_through_nothing(rig):
    rig.world.spawn(Position(50, 0), Trigger(10, 10))
    hero = rig.world.spawn(Position(), Velocity(), Body(4, 4))
    rig.on_step(2, lambda tick: teleport(tick.world, hero, 100, 0))
    assert rig.events(4) == []


def test_a_sword_sweeps_with_its_owner_and_does_not_see_it(rig):
    knight = rig.world.spawn(Enemy(), Position(), Velocity(60_000, 0), Body(8, 8), Trigger(1, 1))
    hand = rig.world.spawn(parent=knight)
    sword = rig.world.spawn(Sword(), LocalTransform(y=5), Trigger(8, 8), parent=hand)
    enemy = rig.world.spawn(Enemy(), Position(500, 8), Collider())
    rig.world.spawn(Position(600, 8), Collider())
    rig.run(2)
    assert rig.slashes == rig.partings == [(sword, enemy)]
    assert knight not in [other for *_, other in rig.log]


def test_a_hit_box_that_lives_for_one_step_is_still_there_when_the_game_reads_its_hit(rig):
    enemy = rig.world.spawn(Enemy(), Position(), Collider())
    sword = rig.world.spawn(Sword(), Position(), Trigger(8, 8), Lifetime(STEP))
    rig.run()
    rig.world.spawn(Enemy(), Position(), Collider())  # too late
    rig.run()
    assert not rig.world.exists(sword)
    rig.run()
    assert rig.log == visit(sword, enemy)
    assert rig.slashes == rig.partings == [(sword, enemy)]


def test_pairs_skips_what_the_loop_has_despawned(rig):
    rig.world.spawn_batch(2, Sword(), Position(), Trigger(8, 8))
    enemy, killed = rig.world.spawn(Enemy(), Position(), Collider()), []

    def kill(tick):
        for entered in tick.read(TriggerEntered):
            for _, victim in entered.pairs(tick.world, Sword, Enemy):
                tick.world.despawn(victim)
                killed.append(victim)

    rig.add(kill)
    rig.run(2)
    assert killed == [enemy]


@pytest.mark.parametrize("lost", [None, Position, "shape"])
@pytest.mark.parametrize("who", [0, 1])
def test_a_despawn_or_a_removal_is_a_leave(rig, who, lost):
    pair = (
        rig.world.spawn(Sword(), Position(), Trigger(8, 8)),
        rig.world.spawn(Enemy(), Position(), Body(1, 1)),
    )
    rig.run()
    if lost:
        rig.world.remove(pair[who], (Trigger, Body)[who] if lost == "shape" else lost)
    else:
        rig.world.despawn(pair[who])
    assert rig.events(3) == [("leave", *pair)]
    assert rig.partings == [pair]


def test_frozen_entities_stay_inside_and_meet_nobody_else_who_is_frozen(rig):
    area = rig.world.spawn(Position(), Trigger(8, 8))
    held = rig.world.spawn(Position(), Velocity(600, 0), Collider(20))
    rig.run()
    late = rig.world.spawn(Position(), Collider())
    with rig.time.scale_by(0.5):
        for entity in area, held, late:
            rig.time.freeze_entity_for(entity, 1, clock=Clock.STEP)
        running = rig.world.spawn(Position(), Collider())
        assert rig.events(20) == [("enter", area, running)]
    assert rig.events(60) == [("enter", area, late), ("leave", area, held)]


def crowd(rig):
    rng, world = np.random.default_rng(3), rig.world
    for index in range(40):
        shape = [Trigger(30, 2), Trigger(radius=12), Body(6, 9), Collider(4)][index % 4]
        tag, scale = Sword() if index % 4 < 2 else Enemy(), TimeScale(rng.choice([0, 0.5, 1, 9]))
        at, speed = Position(*rng.uniform(0, 90, 2)), Velocity(*rng.uniform(-90, 90, 2))
        world.spawn(tag, shape, at, speed, scale, Lifetime(rng.uniform(0.1, 0.6)))
    return rig


def test_each_enter_has_one_leave_and_numba_changes_nothing(monkeypatch):
    logs = []
    for switch in "01":
        monkeypatch.setenv("HITSTOP_NUMBA", switch)
        rig, inside = crowd(Logged()), Counter()
        rig.run(40)
        rig.world.despawn_batch(rig.world.gather(Position).entities)
        rig.run()
        for word, *pair in rig.log:
            inside[*pair] += 1 if word == "enter" else -1
            assert inside[*pair] in (0, 1)
        assert len(inside) > 20
        assert not inside.total()
        logs.append(rig.log)
    assert logs[0] == logs[1]


def the_rest(rig):
    rig.slashes.clear()
    rig.partings.clear()
    return repr((rig.events(20), rig.slashes, rig.partings, rig.world.digest()))


def test_a_rewind_and_a_load_in_a_new_process_go_on_as_the_unbroken_run(tmp_path, displayless_env):
    rig = crowd(Logged())
    rig.run(6)
    snapshot = rig.scene.snapshot()
    SAVES.write(rig.scene, tmp_path / "slot")
    unbroken = the_rest(rig)
    assert "leave" in unbroken
    rig.scene.restore(snapshot)
    assert the_rest(rig) == unbroken
    command = [sys.executable, "-m", "tests.ecs.stock.test_triggers", tmp_path / "slot"]
    env = displayless_env | {"HITSTOP_NUMBA": "0"}
    done = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.strip() == unbroken, done.stderr


@pytest.mark.parametrize("how", ["restore", "load"])
def test_going_back_to_before_an_enter_enters_again_with_no_leave(rig, how, tmp_path):
    pair = rig.world.spawn(Position(), Trigger(8, 8)), rig.world.spawn(Position(), Collider())
    snapshot = rig.scene.snapshot()
    SAVES.write(rig.scene, tmp_path / "slot")
    rig.run(3)
    rig.scene.restore(snapshot) if how == "restore" else SAVES.read(tmp_path / "slot").load(
        rig.scene
    )
    assert entities_inside(rig.world, pair[0]) == []
    assert rig.events(3) == [("enter", *pair)]


def test_the_frame_rate_changes_nothing():
    slow, fast = crowd(Logged()), crowd(Logged())
    slow.run(5, 4 * STEP)
    fast.run(40, STEP / 2)
    assert (slow.log, slow.world.digest()) == (fast.log, fast.world.digest())


def test_the_plugin_changes_no_digest_while_nobody_is_inside(rig):
    bare = Rig()
    for each in rig, bare:
        each.world.spawn(Position(), Trigger(8, 8))
        each.world.spawn(Position(50, 0), Collider())
        each.run(2)
    assert rig.world.digest() == bare.world.digest()


def test_mistakes_are_named(rig):
    area = rig.world.spawn(Position(), Trigger(8, 8))
    lost = rig.world.spawn(Position(np.nan, 0), Collider())
    with pytest.raises(KeyError, match="Trigger"):
        entities_inside(rig.world, lost)
    with pytest.raises(ValueError, match=rf"entity {lost} .* Position.x is nan"):
        rig.run()
    with pytest.raises(ValueError, match="w"):
        rig.world.get(area, Trigger).w = -1


if __name__ == "__main__":
    SAVES.read(sys.argv[1]).load((loaded := Logged()).scene)
    print(the_rest(loaded))
