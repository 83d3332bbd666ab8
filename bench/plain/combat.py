"""Swept hits and damage. Hits are found before anything moves, as in the game."""

from collections import defaultdict
from math import hypot
from typing import TypeAlias

import esper

from bench.plain.components import (
    LUNGE,
    RECOVER,
    Charger,
    Collider,
    Health,
    Position,
    Velocity,
)
from bench.plain.shared import (
    CELL,
    COLUMN,
    Rule,
    State,
    bullets,
    count_down,
    enemies,
    file_under,
    first_touch,
)

# An entity, where it is, how far it moves in this step, and its radius.
Target: TypeAlias = tuple[int, float, float, float, float, float]


class LandBullets(Rule):
    def __init__(self, state: State, bullet_reach: float) -> None:
        super().__init__(state)
        self.bullet_reach = bullet_reach

    def process(self, dt: float) -> None:
        at, moving, hull = self.ship(Position), self.ship(Velocity), self.ship(Collider)
        ship = [(self.state.ship, at.x, at.y, moving.x * dt, moving.y * dt, hull.radius)]
        ship_layer, enemies_in = hull.layer, self._enemy_grid(dt).get
        for entity, (position, velocity, _, collider, bullet, _) in bullets():
            x, y = position.x, position.y
            hostile = collider.hits & ship_layer
            targets = ship if hostile else enemies_in(x // CELL * COLUMN + y // CELL)
            if not targets:
                continue
            dx, dy, radius = velocity.x * dt, velocity.y * dt, collider.radius
            touches = []
            for target, to_x, to_y, its_dx, its_dy, its_radius in targets:
                t = first_touch(to_x - x, to_y - y, dx - its_dx, dy - its_dy, radius + its_radius)
                if t is not None and (t or not bullet.has_pierced):
                    touches.append((t, target))
            if not touches:
                continue
            for _, target in sorted(touches):
                self.state.damage.append((target, bullet.damage))
                if not bullet.pierce:
                    esper.delete_entity(entity)
                    break
                bullet.pierce -= 1
                bullet.has_pierced = True

    def _enemy_grid(self, dt: float) -> dict[float, list[Target]]:
        grid: defaultdict[float, list[Target]] = defaultdict(list)
        bullet_reach = self.bullet_reach
        for entity, (position, velocity, _, collider, _, _, _, _) in enemies():
            x, y, radius = position.x, position.y, collider.radius
            dx, dy = velocity.x * dt, velocity.y * dt
            reach = radius + hypot(dx, dy) + bullet_reach
            file_under(grid, (entity, x, y, dx, dy, radius), x, y, reach)
        return grid


class Ram(Rule):
    def process(self, dt: float) -> None:
        state, at, moving = self.state, self.ship(Position), self.ship(Velocity)
        radius = self.ship(Collider).radius
        for entity, (position, velocity, _, collider, _, contact, _, enemy) in enemies():
            if contact.cooldown > 0:
                contact.cooldown = count_down(contact.cooldown, dt)
                if contact.cooldown > 0:
                    continue
            x, y = at.x - position.x, at.y - position.y
            dx, dy = (velocity.x - moving.x) * dt, (velocity.y - moving.y) * dt
            reach = radius + collider.radius
            if abs(x) > reach + abs(dx) or first_touch(x, y, dx, dy, reach) is None:
                continue
            contact.cooldown = contact.period
            state.damage.append((state.ship, contact.damage))
            charger = esper.try_component(entity, Charger)
            if charger and charger.state == LUNGE:
                charger.state, charger.left = RECOVER, charger.recovery
                state.damage.append((state.ship, charger.slam_damage * enemy.might))


class ApplyDamage(Rule):
    def process(self, dt: float) -> None:
        state = self.state
        for target, amount in state.damage:
            if amount > 0:
                state.hits += 1
                health = esper.component_for_entity(target, Health)
                health.hull = max(health.hull - amount, 0.0)
        state.damage.clear()
