"""What the level does to a body, even a stopped one: it ejects, carries, pushes and crushes it."""

import math

from ecs.stock.bodies.rows import NONE, BodyRow, Level
from ecs.stock.bodies.shapes import ABOVE, BELOW, LEFT, MISSED, REACH, RIGHT, hit_shape, solid_shape
from ecs.stock.bodies.sliding import slide
from ecs.stock.bodies.sweeping import distance_to_grid, obstacle_at, path_box
from ecs.stock.bodies.tree import next_solid


def eject(level: Level, body: BodyRow) -> None:
    """Take a body out of a wall or a solid by the shortest straight way, unless it is crushed."""
    is_inside, solid, _ = obstacle_at(level, body, body.x, body.y)
    body.crushed = body.crushed and solid != NONE
    if not is_inside or body.crushed:
        return
    is_in_grid = distance_to_grid(level, body.x, body.y) < 0
    shortest, best = math.inf, (body.x, body.y)
    for way in (ABOVE, LEFT, RIGHT, BELOW):
        x, y, distance = body.x, body.y, 0.0
        while distance < shortest:
            is_inside, other, shape = obstacle_at(level, body, x, y)
            if not is_inside:
                # Beside the level or under it, it would only be lost.
                if way == ABOVE or not is_in_grid or distance_to_grid(level, x, y) < 0:
                    shortest, best = distance, (x, y)
                break
            if other == NONE and solid != NONE:  # a solid never sends it through a wall
                break
            left, top, right, bottom, slope, line_y, line_side, _ = shape
            if abs(way) == RIGHT:
                x = left if way == LEFT else right
            else:
                y = top if way == ABOVE else bottom
                if slope != 0 and line_side == -way:
                    on_line = line_y + slope * (x - left)
                    y = max(y, on_line) if way == ABOVE else min(y, on_line)
            distance = abs(x - body.x) + abs(y - body.y)
    body.x, body.y = best
    body.crushed = shortest == math.inf


def carry(level: Level, body: BodyRow) -> None:
    """Catch up with the solid that it stood on as the step began."""
    if not (body.floor and body.gravity > 0):
        return
    box = path_box(body, body.start_x, body.start_y, body.start_x, body.start_y + REACH)
    index = next_solid(level.tree, NONE, box)
    while index != NONE and level.solids[index].entity != body.floor:
        index = next_solid(level.tree, index, box)
    if index == NONE:
        return
    solid = level.solids[index]
    if solid.x == solid.last_x and solid.y == solid.last_y:
        return
    left, top, right = solid_shape(solid, solid.last_x, solid.last_y, body)[:3]
    if not (left < body.start_x < right and abs(top - body.start_y) <= REACH):
        return  # the game has put it somewhere else
    top = solid_shape(solid, solid.x, solid.y, body)[1]
    if top < body.y:
        slide(level, body, 0.0, top - body.y, False)
    x = body.x
    slide(level, body, solid.x - solid.last_x - body.carried_x, 0.0, False)
    body.carried_x += body.x - x
    if top > body.y and solid.y > solid.last_y:
        slide(level, body, 0.0, top - body.y, False)


def give_way(level: Level, body: BodyRow) -> None:
    """Be pushed by each solid that has moved into it, or right through it."""
    index = next_solid(level.tree, NONE, path_box(body, body.start_x, body.start_y, body.x, body.y))
    while index != NONE:
        solid = level.solids[index]
        dx, dy = solid.x - solid.last_x, solid.y - solid.last_y
        if (dx or dy) and index != body.solid and not (solid.one_way and body.drop_through):
            # As the solid sees it, only the body moves.
            x, y = body.start_x + dx, body.start_y + dy
            shape = solid_shape(solid, solid.x, solid.y, body)
            side, _, stop, _, _ = hit_shape(shape, x, y, body.x - x, body.y - y)[2]
            if side != MISSED and (dx if abs(side) == RIGHT else dy) * side < 0:
                _push(level, body, index, side, stop)
        box = path_box(body, body.start_x, body.start_y, body.x, body.y)
        index = next_solid(level.tree, index, box)


def _push(level: Level, body: BodyRow, index: int, side: int, stop: float) -> None:
    """`side` is where the solid is, and `stop` the x or y at which the body is clear of it."""
    body.pusher = index
    if abs(side) == RIGHT:
        slide(level, body, stop - body.x, 0.0, body.on_floor and body.vy >= 0)
        is_short = abs(stop - body.x) > REACH
    else:
        slide(level, body, 0.0, stop - body.y, False)
        is_short = abs(stop - body.y) > REACH
    body.pusher = NONE
    solid = level.solids[index]
    if is_short and not solid.one_way:
        body.crushed = True
        if solid.body != NONE and body.solid != NONE:  # or it would be ejected from this crate
            level.bodies[solid.body].crushed = True
