"""The brute: close in, wind up, strike all round."""

from components.areas import Strike
from components.combat import Side
from components.enemies import Brute, Enemy
from ecs import Clock, Position, Tick, Velocity, system
from systems.enemies.wind_up import wind_up
from systems.geometry import ship_position, toward


@system(clock=Clock.SIM)
def pound(tick: Tick) -> None:
    """The brute holds the wind-up timer, so a stun pauses the attack and death cancels it."""
    for batch in tick.batches(Brute, Enemy, Position, Velocity):
        if (ship := ship_position(tick.world)) is None:
            return
        brute, enemy, at = batch[Brute], batch[Enemy], batch[Position]
        rows = wind_up(brute, batch.dt, enemy.haste, toward(ship, at)[2])
        winding = brute.clock > 0
        batch[Velocity].x[winding] = batch[Velocity].y[winding] = 0
        if len(rows):
            blow = Strike.columns(
                radius=brute.radius[rows],
                damage=brute.damage[rows] * enemy.might[rows],
                harms=Side.SHIP,
                shove=brute.shove[rows],
                color=brute.color[rows],
            )
            tick.world.spawn_batch(len(rows), Position.columns(x=at.x[rows], y=at.y[rows]), blow)
