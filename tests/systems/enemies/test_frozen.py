"""Whatever fights the ship does nothing while it is frozen, and can still be harmed.

Each kind in the content is filmed in a fight, a still for each step, which catches it in each of
its states. The stills are then frozen side by side in a new run, under the game's own systems.
"""

from copy import copy
from functools import cache

import esper
import pytest

from components.affixes import Elite, Phasing
from components.areas import Aura
from components.boss_attacks import Attack, Hazard
from components.bosses import Boss
from components.combat import Bullet, Damage, Health, Side
from components.enemies import Charger, ChargerState, Enemy, Thinking
from components.enemy_shots import EnemyShot
from components.run_definition import Knobs, RunDefinition
from components.sectors import SectorDef, SectorStarted
from components.terrain_hazards import Traffic
from ecs import App, Collider, Collisions, Position, Prefab, Velocity
from hitstop.game import new_run
from systems.run.field import clear_threats
from tests.systems.bosses.rig import stillfire

STEP = 0.25
FILMED_STEPS = 34  # enough for the slowest attack of each kind, or of a boss's phase
START = 140  # near enough for every kind to attack
# They change a frozen enemy too, but that is not its own doing.
OUTSIDE_FORCES = "push_apart", "remember_poses", "grow_furious"


class Run:
    """An unarmed ship in empty space, where nothing happens unless the test starts it."""

    def __init__(self):
        definition = RunDefinition(seed=1, weapons=(), knobs=Knobs(enemy_count=0, terrain=0))
        self.scene = new_run(stillfire(), definition, god=True, picture=False)
        self.app, self.world = App(step=STEP, max_frame=STEP), self.scene.world
        self.prefabs = self.world.catalog(Prefab)
        for each in (*OUTSIDE_FORCES, "start_hit_stops", "record_past"):
            self.scene.remove_system(each)
        self.world.add_resource(Thinking(near=1e6, every=1))  # or it would mark the far ones
        self.app.push(self.scene)

    def step(self):
        steps = self.scene.time.steps
        while self.scene.time.steps == steps:
            self.app.step_once()

    def launch(self, name):
        prefab, at = self.prefabs[name], Position(START, 0)
        if prefab.try_get(Boss):
            self.scene.send(SectorStarted(1, SectorDef(name="", title="", duration=1, boss=prefab)))
            self.step()
            return int(self.world.gather(Boss).entities[0])
        if prefab.try_get(Elite):
            return self.prefabs["enemy.orb"].spawn(self.world, *map(copy, prefab.components), at)
        return prefab.spawn(self.world, at, Velocity(1, 0))

    def still_of(self, entity):
        """Copies of its components by type, and then those of each child."""
        self.world.activate()
        family = map(esper.components_for_entity, (entity, *self.world.children(entity)))
        return [{type(each): copy(each) for each in member} for member in family]

    def spawn_frozen(self, still):
        own, *children = (map(copy, member.values()) for member in still)
        entity = self.world.spawn(*own)
        for child in children:
            self.world.spawn(*child, parent=entity)
        self.scene.time.freeze_entity_for(entity, 1000)
        return entity

    def events_of_a_step(self):
        sent, send = set(), self.scene.send
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(self.scene, "send", lambda event: (sent.add(type(event)), send(event)))
            self.step()
        return sent - {Collisions}

    def assert_idle(self, entities):
        def state():  # as text, in which NaN equals itself
            return [len(self.world), *(repr(self.still_of(each)) for each in entities)]

        before = state()
        assert self.events_of_a_step() | self.events_of_a_step() == set()
        assert state() == before


PREFABS = list(Run().prefabs)


def kinds_with(*components):
    return [each.name for each in PREFABS if any(map(each.try_get, components))]


@cache
def film(name):
    run, stills = Run(), []
    entity = run.launch(name)
    boss = run.world.try_get(entity, Boss)
    for share in [phase.at for phase in boss.fight.phases] if boss else [1]:
        if boss:
            health = run.world.get(entity, Health)
            health.hull = health.maximum * share
            run.step()
        for _ in range(FILMED_STEPS):
            if run.world.exists(entity):
                stills.append(run.still_of(entity))
                run.step()
    return stills


def frozen_film(name):
    run = Run()
    run.step()
    return run, list(map(run.spawn_frozen, film(name)))


@pytest.mark.parametrize("name", kinds_with(Enemy, Elite))
def test_a_frozen_enemy_elite_or_boss_does_nothing_and_can_be_hit_and_killed(name):
    run, enemies = frozen_film(name)
    world = run.world
    run.assert_idle(enemies)

    population, hull = len(world), world.read(enemies, Health).hull
    everywhere = Collider(2000, layer=0, hits=Side.ENEMY)
    bullet = world.spawn(Bullet(1, pierce=1000), Position(), Velocity(), everywhere)
    run.step()
    world.despawn(bullet)
    is_solid = world.read(enemies, Collider).layer == Side.ENEMY
    assert is_solid.any()
    assert (world.read(enemies, Health).hull < hull).tolist() == is_solid.tolist()
    run.assert_idle(enemies)  # it neither mends nor strikes back
    assert len(world) == population

    run.scene.send(Damage(enemies, 1e9))
    run.step()
    assert not any(map(world.exists, enemies))


@pytest.mark.parametrize("name", kinds_with(EnemyShot))
def test_a_frozen_shot_does_nothing_and_can_be_cleared(name):
    run, shots = frozen_film(name)
    run.assert_idle(shots)
    clear_threats(run.world)
    assert not any(map(run.world.exists, shots))


@pytest.mark.parametrize("name", kinds_with(Hazard))
def test_a_frozen_hazard_does_nothing(name):
    run, hazards = frozen_film(name)
    run.assert_idle(hazards)


def test_the_films_catch_every_state():
    def seen(name, state):
        return {state(own) for own, *_ in film(name)}

    assert seen("enemy.charger", lambda own: own[Charger].state) == set(ChargerState)
    assert seen("enemy.field", lambda own: own[Aura].radius > 0) == {False, True}
    assert seen("affix.phasing", lambda own: own[Phasing].is_gone) == {False, True}
    assert seen("hazard.pool", lambda own: Aura in own) == {False, True}
    assert seen("bullet.spit", lambda own: own[EnemyShot].vigour < 1) == {False, True}
    for name in set(kinds_with(Enemy, Elite)) - set(kinds_with(Traffic)):  # which never rests
        for kind, behaviour in film(name)[0][0].items():
            if hasattr(behaviour, "rest") and kind is not Attack:  # it rests, and winds up
                assert seen(name, lambda own, kind=kind: own[kind].clock > 0) == {False, True}
    for name in kinds_with(Boss):
        phases = film(name)[0][0][Boss].fight.phases
        assert len(seen(name, lambda own: own[Boss].phase)) == len(phases)
        for _, *attacks in film(name)[FILMED_STEPS - 1 :: FILMED_STEPS]:
            assert all(child[Attack].fired for child in attacks if Attack in child)
