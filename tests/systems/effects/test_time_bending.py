import numpy as np
import pytest

from components.aimed_actions import Explode
from components.combat import Jolt
from components.effect_rules import Triggered
from components.effects import ArtifactDef, GainArtifact
from components.enemies import Enemy
from components.enemy_shots import EnemyShot
from components.run_definition import RunDefinition
from components.ship import Ship
from components.shots import ShipShot
from components.time_bending import StopTime, Warp
from ecs import App, Clock, Position, Prefab, expire, system
from ecs.draw.items import Circle
from hitstop.game import new_run
from systems.combat.bullets import launch_bullets
from systems.ship.lookup import locate_ship
from tests.systems.effects.rig import Rig, named

STOP_AT, IN_THE_STOP = 30, 70


def after_the_stop():
    return STOP_AT + round(60 * named("artifact.watch").effects[0].actions[0].duration) + 15


def test_the_amber_field_slows_only_near_enemy_shots_and_more_at_each_tier():
    rig, amber = Rig(), named("artifact.amber")
    warp = amber.effects[0].actions[0]
    places = Position.columns(x=[1000 + warp.radius, 1001 + warp.radius])
    shots = rig.world.spawn_batch(2, places, EnemyShot(ramp=0, fizzle=0, least=1))
    everyone = *shots, *rig.enemies([1000]), rig.ship
    for power in amber.tiers[:2]:
        rig.gain(amber.name)[Position].x = 1000
        assert list(map(rig.time.scale_for, everyone)) == [1 - warp.share * power, 1, 1, 1]


def test_a_warp_with_a_duration_ends_and_spares_the_ship():
    rig = Rig()
    (enemy,) = rig.enemies([10])
    rig.send(Warp(share=3, radius=50, duration=0.5), frames=29)
    assert list(map(rig.time.scale_for, (enemy, rig.ship))) == [0, 1]
    assert rig.send(frames=2).time.scale_for(enemy) == 1


def test_a_time_stop_ends_on_time_though_the_ship_is_stunned():
    rig = Rig(expire)
    rig.time.freeze_entity_for(rig.ship, 5, clock=Clock.SIM)
    assert rig.send(StopTime(0.5), frames=29).time.is_frozen
    assert not rig.send().time.is_frozen


def test_a_time_stop_ends_with_the_ship():
    rig = Rig(expire).send(StopTime(5))
    rig.world.despawn(rig.ship)
    assert not rig.time.is_frozen


def test_the_blasts_of_artifacts_land_in_a_time_stop():
    rig = Rig().gain("artifact.watch").trigger("hull_hit")
    enemies = rig.enemies([10])
    assert rig.send(Explode(damage=30, radius=20)).hulls(enemies) == [70]
    assert rig.time.is_frozen


class Fight:
    """The whole game with both artifacts, a ring of enemy shots, a time stop and hit-stops."""

    def __init__(self, content, picture=False):
        self.app = App()
        self.scene = new_run(content, RunDefinition(seed=2), autopilot=True, picture=picture)
        self.world, self.time, self.goal = self.scene.world, self.scene.time, 0

        @system(clock=Clock.SIM)
        def script(tick):
            if tick.time.steps == 1:
                arm(tick)
            if tick.time.steps == STOP_AT:
                tick.send(Triggered("trigger.hull_hit", *locate_ship(tick.world)))
            if tick.time.steps % 25 == 0:
                tick.send(Jolt(0.05, "jolt"))
            if tick.time.steps == self.goal:
                tick.time.pause()

        self.scene.add_system(script)
        self.app.push(self.scene)

    def digest_at(self, step, fps=60):
        self.goal = step
        self.time.resume()
        for _ in range(5000):
            self.app.frame(1 / fps)
            if self.time.paused:
                self.time.resume()
                return self.world.digest()
        raise AssertionError(f"stuck at step {self.time.steps}: {self.time.active_labels}")

    def places(self, kind):
        at = self.world.gather(kind, Position)
        return dict(zip(at.entities.tolist(), at[Position].x + 1j * at[Position].y, strict=True))


def arm(tick):
    world, ring = tick.world, np.linspace(0, 6, 9)
    for name in "artifact.amber", "artifact.watch":
        tick.send(GainArtifact(world.catalog(ArtifactDef)[name]))
    prefabs, x, y = world.catalog(Prefab), np.cos(ring), np.sin(ring)
    launch_bullets(world, prefabs["bullet.spit"], 110 * x, 110 * y, ring + 3, 90.0)
    prefabs["enemy.orb"].spawn_batch(world, len(ring), Position.columns(x=170 * x, y=170 * y))


def test_in_a_time_stop_only_the_ship_and_its_shots_move(stillfire):
    fight = Fight(stillfire)
    fight.digest_at(STOP_AT + 2)
    before = {kind: fight.places(kind) for kind in (Ship, Enemy, EnemyShot)}
    fired = set(fight.places(ShipShot))
    for step in range(STOP_AT + 7, IN_THE_STOP, 5):
        fight.digest_at(step)
        if fresh := fight.places(ShipShot).keys() - fired:
            break
    assert fight.time.is_frozen
    assert fight.time.scale_for(min(fresh)) == 1
    assert fight.places(Ship) != before[Ship]
    for kind in Enemy, EnemyShot:
        assert fight.places(kind)
        assert fight.places(kind).items() <= before[kind].items()


@pytest.fixture(scope="module")
def usual(stillfire):
    fight = Fight(stillfire)
    stopped = fight.digest_at(IN_THE_STOP)
    reasons = {f.label for shot in fight.places(EnemyShot) for f in fight.time.explain(shot)}
    assert reasons >= {"warp", "time stop"}
    after = fight.digest_at(after_the_stop())
    assert not fight.time.is_frozen
    return [stopped, after]


@pytest.mark.parametrize(("fps", "speed"), [(30, 7.51), (144, 0.7), (23, 0.25)])
def test_one_digest_at_any_frame_rate_and_speed(stillfire, usual, fps, speed):
    fight = Fight(stillfire)
    fight.app.speed = speed
    assert [fight.digest_at(step, fps) for step in (IN_THE_STOP, after_the_stop())] == usual


def test_both_are_drawn_and_that_changes_no_digest(stillfire, usual):
    fight = Fight(stillfire, picture=True)
    assert fight.digest_at(IN_THE_STOP, fps=10) == usual[0]
    colors = {item.color for item in fight.app.canvas.items() if isinstance(item, Circle)}
    assert colors >= {named("artifact.amber").color, named("artifact.watch").color}


def test_both_survive_a_snapshot(stillfire, usual):
    first, second = Fight(stillfire), Fight(stillfire)
    first.digest_at(IN_THE_STOP)
    second.scene.restore(first.scene.snapshot())
    assert second.time.is_frozen
    assert second.digest_at(after_the_stop()) == usual[1]
