"""The autopilot, flight and guns."""

from math import atan2, copysign, cos, exp, hypot, pi, radians, sin, tau

import esper

from bench.plain.components import (
    Bullet,
    Controls,
    Engine,
    Gun,
    Hostile,
    Position,
    Ship,
    Sprite,
    Stats,
    Velocity,
    XpOrb,
)
from bench.plain.shared import Rule, State, count_down, enemy_places, launch, nearest
from components.ship import Piloting


class FlyAutopilot(Rule):
    def __init__(self, state: State, piloting: Piloting) -> None:
        super().__init__(state)
        self.piloting = piloting

    def process(self, dt: float) -> None:
        piloting, ship, enemies = self.piloting, self.ship(Position), enemy_places()
        shots = [place for _, (_, place) in esper.get_components(Hostile, Position)]
        away_x = away_y = 0.0
        for threat in enemies + shots:
            dx, dy = ship.x - threat.x, ship.y - threat.y
            if 0 < (distance := hypot(dx, dy)) < piloting.caution:
                alarm = (1 - distance / piloting.caution) ** 2 / distance
                away_x += dx * alarm
                away_y += dy * alarm
        x = piloting.fear * (away_x - piloting.swerve * away_y)
        y = piloting.fear * (away_y + piloting.swerve * away_x)

        orbs = [place for _, (_, place) in esper.get_components(XpOrb, Position)]
        if goal := nearest(ship, orbs or enemies):
            dx, dy = goal.x - ship.x, goal.y - ship.y
            pull = (piloting.greed if orbs else piloting.hunger) / (hypot(dx, dy) or 1.0)
            x += dx * pull
            y += dy * pull
        controls, length = self.ship(Controls), max(hypot(x, y), 1.0)
        controls.x, controls.y = x / length, y / length


class FlyShip(Rule):
    def process(self, dt: float) -> None:
        ship, controls, engine = self.ship(Ship), self.ship(Controls), self.ship(Engine)
        ship.throttle = min(hypot(controls.x, controls.y), 1.0)
        if ship.throttle:
            turn = (atan2(controls.y, controls.x) - ship.heading + pi) % tau - pi
            ship.heading += copysign(min(abs(turn), engine.turn_rate * dt), turn)
            ship.throttle *= max(cos(turn), 0.0)

        velocity, boost = self.ship(Velocity), self.ship(Stats).speed
        burn = engine.thrust * boost * ship.throttle * dt
        kept = exp(-engine.drag * (1 - ship.throttle) * dt)
        x = velocity.x * kept + cos(ship.heading) * burn
        y = velocity.y * kept + sin(ship.heading) * burn
        speed, top_speed = hypot(x, y), engine.top_speed * boost
        limit = top_speed / speed if speed > top_speed else 1.0
        velocity.x, velocity.y = x * limit, y * limit
        self.ship(Sprite).angle = ship.heading


class FireGuns(Rule):
    def process(self, dt: float) -> None:
        ship, stats = self.ship(Position), self.ship(Stats)
        target = None
        for _, gun in esper.get_component(Gun):
            gun.cooldown = count_down(gun.cooldown, dt * stats.fire_rate)
            if gun.cooldown > 0:
                continue
            target = target or nearest(ship, enemy_places())
            if target is None or hypot(target.x - ship.x, target.y - ship.y) > gun.reach:
                gun.cooldown = 0.0
                continue
            gun.cooldown += gun.period
            aim = atan2(target.y - ship.y, target.x - ship.x)
            for barrel in range(gun.count):
                angle = aim + (barrel - (gun.count - 1) / 2) * radians(gun.spread)
                payload = Bullet(gun.damage * stats.damage, gun.pierce, False)
                launch(gun.bullet, ship.x, ship.y, angle, gun.speed, payload)
