"""Chasing the ship. Distant enemies steer less often."""

from components.enemies import Chase, Enemy, FacesForward, Sighting, Thinking
from ecs import Clock, Position, Res, Sprite, Tick, Velocity, math, system
from systems.geometry import distances, ship_position
from systems.limits import TINY
from systems.timing import every_nth_step


@system(clock=Clock.SIM)
def notice_ship(tick: Tick) -> None:
    """Tell this step's behaviours where the ship is, and now and then mark who is far from it."""
    world = tick.world
    if (ship := ship_position(world)) is None:
        world.remove_resource(Sighting)
        return
    thinking = world.resource(Thinking)
    all_think = every_nth_step(tick, thinking.every)
    world.add_resource(Sighting(ship.x, ship.y, thinking.every if all_think else 0))
    if all_think:
        for crowd in world.edit(Enemy, Position):
            crowd[Enemy].far[:] = distances(ship, crowd[Position]) > thinking.near


@system(clock=Clock.SIM, compiled=True)
def chase_ship(
    chase: Chase,
    enemy: Enemy,
    at: Position,
    velocity: Velocity,
    ship: Res[Sighting] | None,
    dt: float,
) -> None:
    """Ease the velocity toward the ship, or to a halt once it is near enough."""
    if ship is None:
        return
    if enemy.far:
        if not ship.far_steps:
            return
        dt *= ship.far_steps
    dx, dy = ship.x - at.x, ship.y - at.y
    distance = math.hypot(dx, dy)
    closing = chase.speed / max(distance, TINY) if distance > chase.keep else 0.0
    ease = min(chase.agility * dt, 1.0)
    velocity.x += (dx * closing - velocity.x) * ease
    velocity.y += (dy * closing - velocity.y) * ease


@system(clock=Clock.SIM, compiled=True)
def face_forward(_: FacesForward, velocity: Velocity, sprite: Sprite) -> None:
    """An enemy that stands still keeps its angle."""
    if velocity.x or velocity.y:
        sprite.angle = math.atan2(velocity.y, velocity.x)
