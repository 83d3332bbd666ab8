"""The mortar, which lobs shells from afar."""

import math

import numpy as np

from components.areas import Strike
from components.combat import Side
from components.enemies import Enemy, Mortar, Shell
from components.ship import Ship
from ecs import Clock, Position, Tick, Velocity, system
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
            x = ship.x + course.x * lead + np.cos(turn * math.tau) * miss
            y = ship.y + course.y * lead + np.sin(turn * math.tau) * miss
            burst = Strike.columns(
                radius=mortar.radius[rows],
                damage=mortar.damage[rows] * enemy.might[rows],
                harms=Side.SHIP,
                delay=mortar.flight[rows],
                color=mortar.color[rows],
            )
            shell = Shell.columns(x=at.x[rows], y=at.y[rows])
            tick.world.spawn_batch(len(rows), Position.columns(x=x, y=y), burst, shell)
