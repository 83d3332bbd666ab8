"""Dropping, merging and collecting experience."""

from math import hypot

import esper

from bench.plain.components import Position, Sprite, Stats, XpOrb
from bench.plain.copying import blueprint
from bench.plain.shared import Rows, Rule, State, spawn
from components.experience import Orbs


class TendOrbs(Rule):
    def __init__(self, state: State, tuning: Orbs) -> None:
        super().__init__(state)
        self.tuning = tuning
        self.orb = blueprint(tuning.prefab.components)
        self.grades = sorted(tuning.grades, key=lambda grade: -grade.value)

    def process(self, dt: float) -> None:
        for position, xp in self.state.killed:
            if xp > 0:
                self._grade(spawn(self.orb, position, XpOrb(xp, False)), xp)
        self._collect(self._merge(), dt)

    def _grade(self, orb: int, value: float) -> None:
        for grade in self.grades:
            if value >= grade.value:
                esper.component_for_entity(orb, Sprite).image = grade.image
                return

    def _merge(self) -> Rows:
        ship, most = self.ship(Position), max(self.tuning.most, 1)
        orbs: Rows = esper.get_components(XpOrb, Position)
        if len(orbs) <= most:
            return orbs
        orbs = sorted(orbs, key=lambda row: hypot(row[1][1].x - ship.x, row[1][1].y - ship.y))
        kept, (keeper, _) = orbs[most - 1]
        for entity, (orb, _) in orbs[most:]:
            keeper.value += orb.value
            keeper.drawn_in |= orb.drawn_in
            esper.delete_entity(entity)
        self._grade(kept, keeper.value)
        return orbs[:most]

    def _collect(self, orbs: Rows, dt: float) -> None:
        tuning, ship, stats = self.tuning, self.ship(Position), self.ship(Stats)
        magnet, speed = tuning.draw_radius * stats.magnet, tuning.draw_speed * stats.speed
        for entity, (orb, position) in orbs:
            dx, dy = ship.x - position.x, ship.y - position.y
            distance = hypot(dx, dy)
            orb.drawn_in |= distance <= magnet
            flown = min((speed + tuning.rush * distance) * dt, distance) if orb.drawn_in else 0.0
            if distance - flown <= tuning.take_radius:
                self.state.xp += orb.value * stats.xp
                esper.delete_entity(entity)
            elif flown:
                position.x += dx / distance * flown
                position.y += dy / distance * flown
