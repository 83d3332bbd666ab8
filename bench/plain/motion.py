"""Previous poses, movement, crowding and lifetimes."""

from collections import defaultdict
from itertools import chain
from math import atan2, copysign, hypot
from typing import TypeAlias

import esper

from bench.course import velocity_at
from bench.plain.components import FacesForward, Position, Sprite, Velocity, XpOrb
from bench.plain.shared import CELL, COLUMN, Rule, bullets, enemies, file_under
from ecs.time.totals import EPSILON

# An entity, where it is, its radius and its room.
Body: TypeAlias = tuple[int, float, float, float, float]

_FEATHER = 1e-9


class RememberPoses(Rule):
    def process(self, dt: float) -> None:
        ship = self.state.ship, (self.ship(Position), None, self.ship(Sprite))
        orbs = esper.get_components(Position, XpOrb, Sprite)
        for _, row in chain([ship], orbs, enemies(), bullets()):
            position, sprite = row[0], row[2]
            sprite.last_x, sprite.last_y, sprite.last_angle = position.x, position.y, sprite.angle


class FollowCourse(Rule):
    def process(self, dt: float) -> None:
        velocity = self.ship(Velocity)
        velocity.x, velocity.y = velocity_at(self.state.steps * dt)


class Move(Rule):
    def process(self, dt: float) -> None:
        ship = self.state.ship, (self.ship(Position), self.ship(Velocity))
        for _, row in chain([ship], enemies(), bullets()):
            position, velocity = row[0], row[1]
            position.x += velocity.x * dt
            position.y += velocity.y * dt


class PushApart(Rule):
    def process(self, dt: float) -> None:
        awake, crowding = self.state.awake, self.state.crowding
        crowd = [(entity, row[0].x, row[0].y, row[3].radius, row[7].room) for entity, row in awake]
        widest = max((radius + room for _, _, _, radius, room in crowd), default=0.0)
        grid: defaultdict[float, list[Body]] = defaultdict(list)
        for body in crowd:
            file_under(grid, body, body[1], body[2], body[3] + body[4] + widest)

        near_share = min(crowding.stiffness * dt, 1.0)
        far_share = min(crowding.stiffness * dt * self.state.thinking.every, 1.0)
        for (entity, x, y, radius, room), (_, row) in zip(crowd, awake, strict=True):
            left = crowding.neighbours
            for other, its_x, its_y, its_radius, its_room in grid[x // CELL * COLUMN + y // CELL]:
                dx, dy, reach = x - its_x, y - its_y, radius + room + its_radius + its_room
                if other == entity or dx * dx + dy * dy > reach * reach:
                    continue
                if not left:
                    break
                left -= 1
                distance = hypot(dx, dy)
                overlap = radius + its_radius + 2 * min(room, its_room) - distance
                if overlap <= 0:
                    continue
                weight, its_weight = radius * radius + _FEATHER, its_radius * its_radius + _FEATHER
                push = overlap * its_weight / (weight + its_weight)
                push *= far_share if row[7].far else near_share
                if distance:
                    row[0].x += dx / distance * push
                    row[0].y += dy / distance * push
                else:
                    row[0].x += copysign(push, entity - other)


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
