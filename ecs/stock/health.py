"""Hit points, and a blow with its knockback and hit-stop."""

from dataclasses import dataclass

from ecs._util.checks import non_negative, whole
from ecs._util.stored_names import stored_as
from ecs.app import Tick
from ecs.stock.bodies.components import Body
from ecs.stock.facing import Facing
from ecs.stock.invulnerable import Invulnerable
from ecs.stock.motion import Velocity
from ecs.world import Component, Entity, NonNegative, World
from ecs.world.position import Position


@stored_as("ecs.stock.health.Health")
class Health(Component):
    """Hit points, which `hurt` takes. Each blow leaves it `Invulnerable` for `grace` seconds."""

    hp: int = 1
    grace: NonNegative = 0.0


@stored_as("ecs.stock.health.Hurt")
@dataclass(frozen=True, slots=True)
class Hurt:
    """An event: `entity` has lost hit points. The blow that takes its last is `fatal`."""

    entity: Entity
    damage: int
    by: Entity | None
    fatal: bool


def hurt(
    tick: Tick,
    victim: int,
    damage: int = 1,
    *,
    by: int | None = None,
    knockback: float = 0.0,
    hitstop: float = 0.0,
) -> bool:
    """Take hit points from a victim's `Health`, and send `Hurt`. Returns whether the blow landed.

    It does not land on one that is `Invulnerable`, at 0 or despawned. The victim and the attacker
    `by` both freeze for `hitstop` seconds, and then the victim flies off at the speed `knockback`.

    Example:
        ```python
        from ecs import Clock, Health, Position, Scene, StockPlugins, hurt, system
        from ecs.testing import Harness

        scene = Scene()
        scene.add_plugin(StockPlugins())
        spikes = scene.world.spawn(Position(0, 0))
        hero = scene.world.spawn(Position(5, 0), Health(3, grace=1))

        @system(clock=Clock.SIM)
        def prick(tick):
            hurt(tick, hero, by=spikes, knockback=100, hitstop=0.1)

        scene.add_system(prick)
        Harness(scene).seconds(0.5)
        assert scene.world.get(hero, Health).hp == 2
        ```
    """
    world, victim, damage = tick.world, whole("victim", victim), whole("damage", damage)
    by = None if by is None else whole("by", by)
    for name, value in ("damage", damage), ("knockback", knockback), ("hitstop", hitstop):
        non_negative(name, value)
    if knockback and by is None:
        raise ValueError("knockback is away from the attacker, so name one with by=")
    if not world.exists(victim) or world.has(victim, Invulnerable):
        return False
    health = world.get(victim, Health)
    if health.hp <= 0:
        return False
    attacker = by if by is not None and world.exists(by) else None  # a shot outlives its gun
    if knockback and attacker is not None:
        _knock_back(world, victim, attacker, knockback)
    damage = min(damage, health.hp)
    health.hp -= damage
    tick.send(Hurt(victim, damage, by, fatal=health.hp == 0))
    if health.grace:
        world.add(victim, Invulnerable(health.grace))
    for fighter in victim, attacker:
        if hitstop and fighter is not None:
            tick.time.freeze_entity_for(fighter, hitstop)
    return True


def _knock_back(world: World, victim: int, attacker: int, speed: float) -> None:
    velocity = world.try_get(victim, Velocity)
    if not (velocity or world.has(victim, Body)):  # such as a turret, which stays put
        return
    x, y = world.get(attacker, Position).direction_to(world.get(victim, Position))
    if x == y == 0:
        facing = world.try_get(attacker, Facing) or Facing(0, -1)
        x, y = facing.x, facing.y
    if velocity:
        velocity.x, velocity.y = x * speed, y * speed
    else:  # a body gets its own only as it first moves
        world.add(victim, Velocity(x * speed, y * speed))
