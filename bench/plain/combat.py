"""Swept hits, shields and damage. Hits are found before anything moves, as in the game."""

from collections import defaultdict
from math import hypot
from typing import TypeAlias

import esper

from bench.plain.components import (
    LUNGE,
    RECOVER,
    Armour,
    Charger,
    Collider,
    Health,
    Immortal,
    Invulnerable,
    Position,
    Shield,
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

_ROUNDING = 1e-9


class LandBullets(Rule):
    def __init__(self, state: State, top_speed: float, largest_radius: float) -> None:
        super().__init__(state)
        self.top_speed = top_speed
        self.largest_radius = largest_radius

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
        bullet_reach = self.top_speed * dt + self.largest_radius
        for entity, (position, velocity, _, collider, _, _, _) in enemies():
            x, y, radius = position.x, position.y, collider.radius
            dx, dy = velocity.x * dt, velocity.y * dt
            reach = radius + hypot(dx, dy) + bullet_reach
            file_under(grid, (entity, x, y, dx, dy, radius), x, y, reach)
        return grid


class Ram(Rule):
    def process(self, dt: float) -> None:
        state, at, moving = self.state, self.ship(Position), self.ship(Velocity)
        radius, slams = self.ship(Collider).radius, []
        for entity, (position, velocity, _, collider, _, contact, _) in enemies():
            if contact.cooldown > 0:
                contact.cooldown = count_down(contact.cooldown, dt)
                if contact.cooldown > 0:
                    continue
            x, y = at.x - position.x, at.y - position.y
            dx, dy = (velocity.x - moving.x) * dt, (velocity.y - moving.y) * dt
            if first_touch(x, y, dx, dy, radius + collider.radius) is None:
                continue
            contact.cooldown = contact.period
            state.damage.append((state.ship, contact.damage))
            charger = esper.try_component(entity, Charger)
            if charger and charger.state == LUNGE:
                charger.state, charger.left = RECOVER, charger.recovery
                slams.append((state.ship, charger.slam_damage))
        state.damage += slams


class Recover(esper.Processor):
    def process(self, dt: float) -> None:
        for _, shield in esper.get_component(Shield):
            shield.quiet += dt
            overdue = shield.quiet - shield.regen_delay
            if shield.charge > 0 and overdue > _ROUNDING:
                gain = shield.regen_rate * shield.dent_share * min(overdue, dt)
                shield.charge = min(shield.charge + gain, shield.maximum)
            elif shield.charge <= 0 and overdue >= shield.fill_time - _ROUNDING:
                shield.charge = shield.maximum
        for entity, invulnerable in esper.get_component(Invulnerable):
            invulnerable.left = count_down(invulnerable.left, dt)
            if invulnerable.left <= 0:
                esper.remove_component(entity, Invulnerable)


class ApplyDamage(Rule):
    def process(self, dt: float) -> None:
        state = self.state
        state.hull_was_hit = False
        for target, amount in state.damage:
            if armour := esper.try_component(target, Armour):
                amount = max(amount - armour.amount, amount * armour.least_share)
            if amount <= 0 or esper.has_component(target, Invulnerable):
                continue
            state.hits += 1
            if shield := esper.try_component(target, Shield):
                shield.quiet = 0.0
                if shield.charge > _ROUNDING:
                    left = shield.charge - amount
                    shield.charge = left if left > _ROUNDING else 0.0
                    continue
            state.hull_was_hit |= target == state.ship
            if not esper.has_component(target, Immortal):
                health = esper.component_for_entity(target, Health)
                health.hull = max(health.hull - amount, 0.0)
        state.damage.clear()
