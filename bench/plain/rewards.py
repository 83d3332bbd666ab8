"""Streaks, orbs and levels."""

from math import hypot

import esper

from bench.plain.components import Blueprint, Position, Stats, XpOrb
from bench.plain.shared import Rule, State, count_down, spawn
from components.experience import Levels, Orbs, Streaks


class CountStreak(Rule):
    def __init__(self, state: State, tuning: Streaks) -> None:
        super().__init__(state)
        self.tuning = tuning

    def process(self, dt: float) -> None:
        state = self.state
        state.streak_left = count_down(state.streak_left, dt)
        if state.streak_left <= 0 or state.hull_was_hit:
            state.streak = 0
        if kills := len(state.killed):
            for reward in self.tuning.milestones:
                if state.streak < reward.kills <= state.streak + kills:
                    state.xp += reward.xp
            state.streak += kills
            state.best_streak = max(state.best_streak, state.streak)
            state.streak_left = self.tuning.window


class TendOrbs(Rule):
    """Drop, merge and collect."""

    def __init__(self, state: State, tuning: Orbs, orb: Blueprint) -> None:
        super().__init__(state)
        self.tuning = tuning
        self.orb = orb

    def process(self, dt: float) -> None:
        for position, xp in self.state.killed:
            if xp > 0:
                spawn(self.orb, position, XpOrb(xp, False))
        self._collect(self._merge(), dt)

    def _merge(self) -> list[tuple[int, tuple[XpOrb, Position]]]:
        ship, most = self.ship(Position), max(self.tuning.most, 1)
        orbs = esper.get_components(XpOrb, Position)
        if len(orbs) <= most:
            return orbs
        orbs = sorted(orbs, key=lambda row: hypot(row[1][1].x - ship.x, row[1][1].y - ship.y))
        _, (keeper, _) = orbs[most - 1]
        for entity, (orb, _) in orbs[most:]:
            keeper.value += orb.value
            esper.delete_entity(entity)
        return orbs[:most]

    def _collect(self, orbs: list[tuple[int, tuple[XpOrb, Position]]], dt: float) -> None:
        tuning, ship, stats = self.tuning, self.ship(Position), self.ship(Stats)
        magnet, stride = tuning.draw_radius * stats.magnet, tuning.draw_speed * stats.speed * dt
        for entity, (orb, position) in orbs:
            dx, dy = ship.x - position.x, ship.y - position.y
            distance = hypot(dx, dy)
            orb.drawn_in |= distance <= magnet
            flown = min(stride, distance) if orb.drawn_in else 0.0
            if distance - flown <= tuning.take_radius:
                self.state.xp += orb.value
                esper.delete_entity(entity)
            elif flown:
                position.x += dx / distance * flown
                position.y += dy / distance * flown


class GainLevels(Rule):
    def __init__(self, state: State, levels: Levels) -> None:
        super().__init__(state)
        self.levels = levels

    def process(self, dt: float) -> None:
        state = self.state
        while state.xp >= (cost := self._cost(state.level)):
            state.xp -= cost
            state.level += 1

    def _cost(self, level: int) -> float:
        levels = self.levels
        return levels.cost * level + levels.steepness * max(level - levels.steep_after, 0) ** 2
