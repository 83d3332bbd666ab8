"""The mortar, which lobs shells from afar."""

import numpy as np

from components.areas import Strike
from components.combat import Side
from components.enemies import Enemy, Mortar, Shell
from components.ship import Ship
from ecs import Clock, Position, Tick, Velocity, math, system
from systems.enemies.wind_up import wind_up
from systems.geometry import toward


@system(clock=Clock.SIM)
def lob_shells(tick: Tick) -> None:
    """A shell is a strike of its own, so it lands whatever becomes of the mortar."""
    for batch in tick.batches(Mortar, Enemy, Position):
        mortar, enemy, at = batch[Mortar], batch[Enemy], batch[Position]
        for _, (_, ship, course) in tick.world.each(Ship, Position, Velocity):
            rows = wind_up(mortar, batch.dt, enemy.haste, toward(ship, at)[2])
            if not len(rows):
                continue
            turn, spread = tick.random("mortars").random((2, len(rows)))
            miss, lead = mortar.scatter[rows] * np.sqrt(spread), mortar.lead[rows]
            sin, cos = math.sincos(turn * math.tau)
            x = ship.x + course.x * lead + cos * miss
            y = ship.y + course.y * lead + sin * miss
            burst = Strike.columns(
                radius=mortar.radius[rows],
                damage=mortar.damage[rows] * enemy.might[rows],
                harms=Side.SHIP,
                delay=mortar.flight[rows],
                color=mortar.color[rows],
            )
            shell = Shell.columns(x=at.x[rows], y=at.y[rows])
            tick.world.spawn_batch(len(rows), Position.columns(x=x, y=y), burst, shell)
