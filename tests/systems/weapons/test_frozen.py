"""A frozen weapon, shot or ship does nothing, and the world still acts on what is frozen.

Each weapon in the content is filmed as it fights, a still of it and of each of its shots for each
step. The stills are then frozen side by side, under the game's own systems.
"""

from copy import copy
from functools import cache

import esper
import pytest

from components.areas import Strike
from components.combat import Bullet, Health, Homing, Invulnerable, Shield, Side
from components.effects import Afflict, StatusDef
from components.enemies import Enemy
from components.escorts import Escort
from components.run_definition import Knobs, RunDefinition
from components.ship import Controls, Ship
from components.shots import Fuse, HuntsWeakest, Orbit, Quarry, ShipShot, Splits
from components.weapons import Fired, Weapon, WeaponDef
from ecs import App, Collider, Collisions, Position, Prefab, Velocity
from hitstop.game import new_run
from tests.systems.bosses.rig import stillfire

STEP = 0.05
FILMED_STEPS = 24  # enough for a shell to land, and for its shards to fly
NEAR = 90  # within every weapon's reach


class Run:
    """An unarmed ship and an enemy that only stands there, in empty space."""

    def __init__(self):
        definition = RunDefinition(seed=1, weapons=(), knobs=Knobs(enemy_count=0, terrain=0))
        self.scene = new_run(stillfire(), definition, picture=False)
        self.app, self.world = App(step=STEP, max_frame=STEP), self.scene.world
        for each in "remember_poses", "start_hit_stops":
            self.scene.remove_system(each)
        self.app.push(self.scene)
        (self.ship,) = self.world.gather(Ship).entities.tolist()
        self.step()
        body = Collider(10, layer=Side.ENEMY)
        self.dummy = self.world.spawn(Enemy(xp=0), Position(NEAR, 0), body, Health(1e9, 1e9))

    def step(self):
        """Returns the kinds of event that were sent."""
        sent, send, steps = set(), self.scene.send, self.scene.time.steps
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(self.scene, "send", lambda event: (sent.add(type(event)), send(event)))
            while self.scene.time.steps == steps:
                self.app.step_once()
        return sent - {Collisions}

    def mount(self, name):
        kind = self.world.catalog(WeaponDef)[name]
        return self.world.spawn(Weapon(kind, len(kind.levels)), parent=self.ship)

    def still_of(self, entity):
        self.world.activate()
        return {type(each): copy(each) for each in esper.components_for_entity(entity)}

    def spawn_frozen(self, components, parent=None):
        entity = self.world.spawn(*map(copy, components), parent=parent)
        self.scene.time.freeze_entity_for(entity, 1000)
        return entity

    def assert_idle(self, entities):
        def state():
            return [len(self.world), *(repr(self.still_of(each)) for each in entities)]

        before = state()
        assert self.step() | self.step() == set()
        assert state() == before


WEAPONS = [each.name for each in new_run(stillfire(), RunDefinition()).world.catalog(WeaponDef)]


@cache
def film(name):
    """Stills of the weapon, and of one shot of each make that is in flight."""
    run = Run()
    weapon, of_weapon, of_shots = run.mount(name), [], []
    for _ in range(FILMED_STEPS):
        of_weapon.append(run.still_of(weapon))
        run.step()
        stills = map(run.still_of, run.world.gather(ShipShot).entities.tolist())
        of_shots += {frozenset(each): each for each in stills}.values()
    return of_weapon, of_shots


@pytest.mark.parametrize("name", WEAPONS)
def test_a_frozen_weapon_neither_reloads_nor_fires_until_it_thaws(name):
    run = Run()
    run.scene.remove_system("read_controls")
    run.world.get(run.ship, Controls).fire = True
    weapons = [run.spawn_frozen(still.values(), run.ship) for still in film(name)[0] * 2]
    run.world.write(weapons[:FILMED_STEPS], Weapon, manual=True)
    run.assert_idle(weapons)
    run.world.spawn(copy(film(name)[0][0][Weapon]), parent=run.ship)
    assert Fired in run.step()


@pytest.mark.parametrize("name", WEAPONS)
def test_a_frozen_shot_neither_moves_nor_turns_nor_goes_off(name):
    run = Run()
    stills = film(name)[1]
    # A strike lands in the step that makes it, so no still catches one. Here each is about to.
    bullet = run.world.catalog(WeaponDef)[name].bullet
    fresh = {type(each): each for each in (*bullet.components, Position(), Velocity(100, 0))}
    if Homing in fresh:
        fresh[Quarry] = Quarry()
    if Orbit not in fresh:
        stills = [*stills, fresh]
    # What runs into a frozen bullet is harmed by it, so the enemy keeps clear.
    run.world.get(run.dummy, Position).y = 250
    shots = [run.spawn_frozen(still.values()) for still in stills]
    run.step()
    run.assert_idle(shots)


def test_the_films_catch_every_state():
    def seen(kind, state):
        stills = (still for name in WEAPONS for reel in film(name) for still in reel)
        return {state(still[kind]) for still in stills if kind in still}

    assert seen(Weapon, lambda each: (each.cooldown > 0, each.volleys_left > 0)) >= {
        (False, False), (True, False), (True, True)
    }  # fmt: skip
    assert seen(Homing, lambda each: each.delay > 0) == {False, True}
    assert seen(HuntsWeakest, lambda each: bool(each.target)) == {False, True}
    assert seen(Orbit, lambda each: each.age < each.unfurl) == {False, True}
    assert seen(Fuse, lambda each: each.left <= STEP) == {False, True}
    assert seen(Splits, lambda each: each.into.name) == {"bullet.shard", "bullet.star_shard"}


def test_a_frozen_escort_stays_where_it_is_and_holds_its_fire():
    run = Run()
    kind = run.world.catalog(WeaponDef)[WEAPONS[0]]
    bodies = [each for each in run.world.catalog(Prefab) if each.try_get(Escort)]
    escorts = [run.spawn_frozen([*each.components, Position()], run.ship) for each in bodies]
    guns = [run.world.spawn(Weapon(kind), parent=escort) for escort in escorts]
    assert escorts
    run.assert_idle(escorts + guns)


def test_a_frozen_ship_does_nothing_and_can_be_hit():
    run = Run()
    weapons = list(map(run.mount, WEAPONS))
    run.world.remove(run.ship, Invulnerable)
    run.app.input.press("up")
    run.scene.time.freeze_entity_for(run.ship, 1000)
    run.assert_idle([run.ship, *weapons])
    for harm in (
        (Bullet(1), Velocity(), Collider(5, layer=0, hits=Side.SHIP)),
        (Strike(radius=5, damage=1, harms=Side.SHIP),),
    ):
        before = run.still_of(run.ship)
        run.world.spawn(Position(), *harm)
        run.step()
        assert run.world.get(run.ship, Shield).charge == before[Shield].charge - 1


def test_a_tap_of_fire_during_a_stun_fires_once_when_it_is_over():
    run = Run()
    run.world.get(run.mount("weapon.pulse"), Weapon).manual = True
    stun = run.world.catalog(StatusDef)["status.stun"]
    run.scene.send(Afflict([run.ship], stun, 6 * STEP))
    run.step()
    run.step()
    run.app.input.press("fire")
    fired = [Fired in run.step()]
    run.app.input.release("fire")
    fired += [Fired in run.step() for _ in range(12)]
    assert not any(fired[:3])
    assert fired.count(True) == 1
