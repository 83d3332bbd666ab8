"""Sets the plain game up from a scene of the real one."""

import copy
from math import hypot

import esper

from bench.plain import combat, copying, enemies, motion, orbs
from bench.plain.components import Collider, EnemyShot, Ship
from bench.plain.shared import State, bullets, spawn
from bench.plain.top_up import TopUp
from components.enemies import Crowding, Thinking
from components.experience import Experience, Orbs
from components.run import Run
from ecs import Scene
from hitstop.stress import Load


class PlainGame:
    """A copy of a `Fight`'s scene, in esper's current context, which must be empty."""

    def __init__(self, scene: Scene, dt: float, seed: int = 0) -> None:
        world = scene.world
        for blueprint in copying.entities(world):
            spawn(blueprint)
        [(ship, _)] = esper.get_component(Ship)
        self.dt = dt
        self.load = copy.copy(world.resource(Load))
        self.state = state = State(
            ship=ship,
            steps=scene.time.steps,
            kills=world.resource(Run).kills,
            xp=world.resource(Experience).earned,
            hits=self.load.hits,
            crowding=world.resource(Crowding),
            thinking=world.resource(Thinking),
        )
        top_up = TopUp(world, self.load, seed)
        processors = (
            top_up,
            enemies.Shoot(state),
            # Nothing spawns from here until the orbs, so esper's query caches hold.
            motion.RememberPoses(state),
            motion.FollowCourse(state),
            enemies.NoticeShip(state),
            enemies.ChaseShip(state),
            enemies.Charge(state),
            enemies.FaceShip(state),
            enemies.RampShots(),
            combat.LandBullets(state, _bullet_reach(top_up, dt)),
            combat.Ram(state),
            motion.Move(state),
            motion.PushApart(state),
            motion.FaceForward(),
            motion.Expire(),
            combat.ApplyDamage(state),
            enemies.DestroyEnemies(state),
            orbs.TendOrbs(state, world.resource(Orbs)),
        )
        for place, processor in enumerate(processors):
            esper.add_processor(processor, priority=-place)

    def step(self) -> None:
        self.state.steps += 1
        esper.process(self.dt)
        esper.clear_dead_entities()


def _bullet_reach(top_up: TopUp, dt: float) -> float:
    """The farthest from where it starts a step that any of the ship's bullets can touch."""
    flying = (
        collider.radius + hypot(velocity.x, velocity.y) * dt
        for entity, (_, velocity, _, collider, _, _) in bullets()
        if not esper.has_component(entity, EnemyShot)
    )
    return max([Collider(*top_up.bullet[Collider]).radius + top_up.level.speed * dt, *flying])
