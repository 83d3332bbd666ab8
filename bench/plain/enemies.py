"""How enemies chase, lunge, shoot and die."""

from math import atan2, cos, hypot, sin

import esper

from bench.plain.components import (
    APPROACH,
    LUNGE,
    RECOVER,
    WIND_UP,
    Charger,
    Enemy,
    Position,
    Shooter,
    Sprite,
    Velocity,
)
from bench.plain.shared import Rule, count_down, enemies, launch
from ecs.time.clock import EPSILON


class ChaseShip(Rule):
    def process(self, dt: float) -> None:
        ship = self.ship(Position)
        for _, (position, velocity, _, _, chase, _, _) in enemies():
            dx, dy = ship.x - position.x, ship.y - position.y
            distance = hypot(dx, dy)
            pace = chase.speed / distance if distance > chase.keep else 0.0
            ease = min(chase.agility * dt, 1.0)
            velocity.x += (dx * pace - velocity.x) * ease
            velocity.y += (dy * pace - velocity.y) * ease


class Charge(Rule):
    def process(self, dt: float) -> None:
        ship, chargers = self.ship(Position), esper.get_components(Charger, Position)
        for entity, (charger, position) in chargers:
            if charger.state == APPROACH:
                dx, dy = ship.x - position.x, ship.y - position.y
                if hypot(dx, dy) > charger.reach:
                    continue
                charger.state, charger.aim = WIND_UP, atan2(dy, dx)
                charger.left += charger.wind_up
            else:
                charger.left = count_down(charger.left, dt)
                if charger.left <= 0:
                    if charger.state == RECOVER:
                        charger.state = APPROACH
                        continue
                    charger.state += 1
                    lunging = charger.state == LUNGE
                    charger.left += charger.lunge_time if lunging else charger.recovery
            speed = charger.lunge_speed if charger.state == LUNGE else 0.0
            velocity = esper.component_for_entity(entity, Velocity)
            velocity.x, velocity.y = cos(charger.aim) * speed, sin(charger.aim) * speed
            esper.component_for_entity(entity, Sprite).angle = charger.aim


class Shoot(Rule):
    def process(self, dt: float) -> None:
        ship = self.ship(Position)
        for _, (shooter, position) in esper.get_components(Shooter, Position):
            dx, dy = ship.x - position.x, ship.y - position.y
            if hypot(dx, dy) <= shooter.reach:
                shooter.cooldown -= dt
                if shooter.cooldown <= EPSILON:
                    shooter.cooldown = max(shooter.cooldown + shooter.period, 0.0)
                    aim = atan2(dy, dx)
                    launch(shooter.bullet, position.x, position.y, aim, shooter.bullet_speed)


class FaceShip(Rule):
    def process(self, dt: float) -> None:
        ship = self.ship(Position)
        for _, (_, position, sprite) in esper.get_components(Shooter, Position, Sprite):
            sprite.angle = atan2(ship.y - position.y, ship.x - position.x)


class DestroyEnemies(Rule):
    def process(self, dt: float) -> None:
        killed = self.state.killed = []
        for entity, (position, _, _, _, _, _, health) in enemies():
            if health.hull <= 0:
                killed.append((position, esper.component_for_entity(entity, Enemy).xp))
                esper.delete_entity(entity)
        self.state.kills += len(killed)
