"""One step of every body. It runs as it is in Python, and `kernels` compiles it.

Crates, which are bodies that are solid too, move first. The others then see them as platforms.
"""

from typing import Any

from ecs.stock.bodies.pushing import carry, eject, give_way
from ecs.stock.bodies.rows import NONE, BodyRow, Level
from ecs.stock.bodies.shapes import REACH
from ecs.stock.bodies.sliding import move_and_slide
from ecs.stock.bodies.sweeping import path_box
from ecs.stock.bodies.tree import grow, next_solid

_MOST_SHOVES = 16  # for each crate, on average, so that two cannot shove each other for ever


def step(level: Level, crates: Any, queue: Any) -> None:
    """`crates` has their rows, lowest first. `queue` is a copy of it, to work in."""
    bodies = level.bodies
    for index in crates:
        body = bodies[index]
        _begin(level, body)
        solid = level.solids[body.solid]
        solid.last_x, solid.last_y, body.is_queued = body.x, body.y, True
        _move_solid(level, body)
    _shove_crates(level, queue)
    for index in crates:
        body = bodies[index]
        carry(level, body)
        _finish(level, body)
        _move_solid(level, body)
    for index in range(len(bodies)):
        body = bodies[index]
        if body.solid == NONE:
            _begin(level, body)
            if len(level.solids):
                carry(level, body)
                give_way(level, body)
            _finish(level, body)


def _begin(level: Level, body: BodyRow) -> None:
    eject(level, body)
    body.start_x, body.start_y = body.x, body.y


def _finish(level: Level, body: BodyRow) -> None:
    if body.dt > 0:
        move_and_slide(level, body)
    body.moved_x, body.moved_y = body.x - body.start_x, body.y - body.start_y


def _move_solid(level: Level, body: BodyRow) -> None:
    solid = level.solids[body.solid]
    solid.x, solid.y = body.x, body.y
    half_w, half_h = solid.w / 2, solid.h / 2
    box = body.x - half_w, body.y - half_h, body.x + half_w, body.y + half_h
    grow(level.tree, body.solid, box)


def _shove_crates(level: Level, queue: Any) -> None:
    """Pass the platforms' motion along each stack and row: a crate that moves wakes those near."""
    bodies, done, added = level.bodies, 0, len(queue)
    while done < min(added, _MOST_SHOVES * len(queue)):
        body = bodies[queue[done % len(queue)]]
        done += 1
        x, y = body.x, body.y
        carry(level, body)
        give_way(level, body)
        if body.x != x or body.y != y:
            _move_solid(level, body)
            left, top, right, bottom = path_box(body, x, y, body.x, body.y)
            box = left - REACH, top - REACH, right + REACH, bottom + REACH
            index = next_solid(level.tree, NONE, box)
            while index != NONE:
                other = level.solids[index].body
                if other != NONE and not bodies[other].is_queued:
                    bodies[other].is_queued = True
                    queue[added % len(queue)] = other
                    added += 1
                index = next_solid(level.tree, index, box)
        body.is_queued = False
