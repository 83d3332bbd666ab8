"""Sets the plain game up from a scene of the real one."""

import copy

import esper

from bench.plain import combat, copying, enemies, motion, rewards, ship
from bench.plain.components import Ship
from bench.plain.shared import State, spawn
from bench.plain.top_up import TopUp
from components.enemies import Crowding
from components.experience import Experience, Levels, Orbs, Streak, Streaks
from components.run import Run
from components.ship import Piloting
from components.weapons import WeaponDef
from ecs import Collider, World
from hitstop.stress import Load


class PlainGame:
    """A copy of a stress scene's world, in esper's current context, which must be empty."""

    def __init__(self, world: World, dt: float, seed: int = 0) -> None:
        for blueprint in copying.entities(world):
            spawn(blueprint)
        self.dt = dt
        self.load = copy.copy(world.resource(Load))
        self.state = state = _state(world)
        orbs = world.resource(Orbs)
        processors = (
            TopUp(world, self.load, seed),
            ship.FlyAutopilot(state, world.resource(Piloting)),
            ship.FireGuns(state),
            enemies.Shoot(state),
            # Nothing spawns from here until the orbs, so esper's query caches hold.
            motion.RememberPoses(state),
            ship.FlyShip(state),
            enemies.ChaseShip(state),
            enemies.Charge(state),
            enemies.FaceShip(state),
            combat.LandBullets(state, *_fastest_and_largest_bullet(world)),
            combat.Ram(state),
            motion.Move(state),
            motion.PushApart(world.resource(Crowding)),
            motion.FaceForward(),
            motion.Expire(),
            combat.Recover(),
            combat.ApplyDamage(state),
            enemies.DestroyEnemies(state),
            rewards.CountStreak(state, world.resource(Streaks)),
            rewards.TendOrbs(state, orbs, copying.blueprint(world, orbs.prefab.components)),
            rewards.GainLevels(state, world.resource(Levels)),
        )
        for place, processor in enumerate(processors):
            esper.add_processor(processor, priority=-place)

    def step(self) -> None:
        esper.process(self.dt)
        esper.clear_dead_entities()


def _state(world: World) -> State:
    progress, streak = world.resource(Experience), world.resource(Streak)
    [(entity, _)] = esper.get_component(Ship)
    return State(
        ship=entity,
        level=progress.level,
        xp=progress.xp,
        kills=world.resource(Run).kills,
        streak=streak.kills,
        streak_left=streak.timer.duration - streak.timer.elapsed if streak.timer else 0.0,
        best_streak=streak.best,
    )


def _fastest_and_largest_bullet(world: World) -> tuple[float, float]:
    weapons = list(world.catalog(WeaponDef))
    speed = max(level.speed for weapon in weapons for level in weapon.levels)
    colliders = (weapon.bullet.try_get(Collider) for weapon in weapons)
    return speed, max(collider.radius for collider in colliders if collider)
