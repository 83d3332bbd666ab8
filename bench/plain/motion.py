"""Previous poses, movement, crowding and lifetimes."""

from collections import defaultdict
from itertools import chain
from math import atan2, copysign, sqrt

import esper

from bench.plain.components import FacesForward, Position, Sprite, Velocity, XpOrb
from bench.plain.shared import CELL, COLUMN, Rule, bullets, enemies, file_under
from components.enemies import Crowding
from ecs.time.clock import EPSILON


class RememberPoses(Rule):
    def process(self, dt: float) -> None:
        ship = self.state.ship, (self.ship(Position), None, self.ship(Sprite))
        orbs = esper.get_components(Position, XpOrb, Sprite)
        for _, row in chain([ship], orbs, enemies(), bullets()):
            position, sprite = row[0], row[2]
            sprite.last_x, sprite.last_y, sprite.last_angle = position.x, position.y, sprite.angle


class Move(Rule):
    def process(self, dt: float) -> None:
        ship = self.state.ship, (self.ship(Position), self.ship(Velocity))
        for _, row in chain([ship], enemies(), bullets()):
            position, velocity = row[0], row[1]
            position.x += velocity.x * dt
            position.y += velocity.y * dt


class PushApart(esper.Processor):
    def __init__(self, crowding: Crowding) -> None:
        self.crowding = crowding

    def process(self, dt: float) -> None:
        crowd = [(entity, row[0].x, row[0].y, row[3].radius) for entity, row in enemies()]
        largest = max((radius for _, _, _, radius in crowd), default=0.0)
        grid: defaultdict[float, list[tuple[int, float, float, float]]] = defaultdict(list)
        for body in crowd:
            file_under(grid, body, body[1], body[2], body[3] + largest)

        share = min(self.crowding.stiffness * dt, 1.0) / 2
        for entity, x, y, radius in crowd:
            room = self.crowding.neighbours
            for other, other_x, other_y, other_radius in grid[x // CELL * COLUMN + y // CELL]:
                dx, dy, reach = x - other_x, y - other_y, radius + other_radius
                if other == entity or dx * dx + dy * dy > reach * reach:
                    continue
                if not room:
                    break
                room -= 1
                position = esper.component_for_entity(entity, Position)
                if distance := sqrt(dx * dx + dy * dy):
                    push = (reach - distance) * share / distance
                    position.x += dx * push
                    position.y += dy * push
                else:
                    position.x += copysign(reach * share, entity - other)


class FaceForward(esper.Processor):
    def process(self, dt: float) -> None:
        for _, (_, velocity, sprite) in esper.get_components(FacesForward, Velocity, Sprite):
            if velocity.x or velocity.y:
                sprite.angle = atan2(velocity.y, velocity.x)


class Expire(esper.Processor):
    def process(self, dt: float) -> None:
        for entity, (_, _, _, _, _, lifetime) in bullets():
            lifetime.left -= dt
            if lifetime.left <= EPSILON:
                esper.delete_entity(entity)
