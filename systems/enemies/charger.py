"""The charger: approach, wind up with its aim locked, lunge, recover."""

from components.combat import Damage, Jolt, Rammed
from components.enemies import Charger, ChargerState, Enemy, Sighting
from ecs import Clock, Position, Res, Sprite, Tick, Velocity, math, system
from systems.timing import count_down


@system(clock=Clock.SIM, compiled=True)
def charge(
    charger: Charger,
    enemy: Enemy,
    at: Position,
    velocity: Velocity,
    sprite: Sprite | None,
    ship: Res[Sighting] | None,
    dt: float,
) -> None:
    """It approaches as any chaser does. In every other state this takes the velocity over."""
    if ship is None:
        return
    match charger.state:
        case ChargerState.APPROACH:
            dx, dy = ship.x - at.x, ship.y - at.y
            if math.hypot(dx, dy) > charger.reach:
                return
            charger.aim = math.atan2(dy, dx)
            charger.state = ChargerState.WIND_UP
            charger.left += charger.wind_up
        case ChargerState.WIND_UP:
            charger.left = count_down(charger.left, dt)
            if charger.left <= 0:
                charger.state = ChargerState.LUNGE
                charger.left += charger.lunge_time
        case ChargerState.LUNGE:
            charger.left = count_down(charger.left, dt)
            if charger.left <= 0:
                charger.state = ChargerState.RECOVER
                charger.left += charger.recovery
        case ChargerState.RECOVER:
            charger.left = count_down(charger.left, dt * enemy.haste)
            if charger.left <= 0:
                charger.state = ChargerState.APPROACH
                return

    speed = charger.lunge_speed * enemy.pace if charger.state == ChargerState.LUNGE else 0.0
    sin, cos = math.sincos(charger.aim)
    velocity.x, velocity.y = cos * speed, sin * speed
    if sprite:
        sprite.angle = charger.aim


@system(clock=Clock.SIM)
def slam(tick: Tick) -> None:
    """A lunge that lands does extra damage, jolts the game, and ends there."""
    world = tick.world
    for rammed in tick.read(Rammed):
        for attacker, target in zip(rammed.attacker.tolist(), rammed.target.tolist(), strict=True):
            charger = world.try_get(attacker, Charger)
            if charger is None or charger.state != ChargerState.LUNGE:
                continue
            if enemy := world.try_get(attacker, Enemy):
                tick.send(Damage(target, charger.slam_damage * enemy.might, cause=enemy.cause))
                tick.send(Jolt(charger.slam_freeze, "charger slam"))
                charger.state, charger.left = ChargerState.RECOVER, charger.recovery
