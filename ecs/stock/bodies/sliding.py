"""A body's own motion: it falls, slides along what it hits, and keeps to slopes."""

from ecs.stock.bodies.rows import NONE, BodyRow, Level
from ecs.stock.bodies.shapes import ABOVE, BELOW, MISSED, REACH, RIGHT
from ecs.stock.bodies.sweeping import distance_to_grid, sweep
from ecs.world import NO_ENTITY

_MOST_BUMPS = 6  # in a row, after which it is wedged


def move_and_slide(level: Level, body: BodyRow) -> None:
    """Move by its velocity, find what it then touches, and lose its speed into that."""
    if body.drop_through and body.on_floor and body.vy >= 0:
        body.vy += max(body.y - body.start_y, 0.0) / body.dt  # or a sinking lift would catch it
    dy = _fall(body)
    if body.drop_through and body.on_floor and dy >= 0:
        dy = max(dy, REACH)
    is_walking = slide(level, body, body.vx * body.dt, dy, body.on_floor and dy >= 0)

    # A contact begins with a hit, and lasts while they touch.
    if not is_walking and not (body.on_floor and dy >= 0 and _keep_to_floor(level, body, 0.0)):
        body.on_floor, body.floor, body.slope = False, NO_ENTITY, 0.0
    if body.on_floor and body.vy > 0 and (body.gravity != 0 or body.slope == 0):
        body.vy = 0.0
    if body.on_ceiling:
        side, _, _, slope, solid = sweep(level, body, 0.0, -REACH)
        body.on_ceiling, body.ceiling = side == ABOVE, _entity(level, solid)
        if body.on_ceiling and body.vy < 0 and (body.gravity != 0 or slope == 0):
            body.vy = 0.0
    if body.on_wall:
        side, _, _, _, solid = sweep(level, body, body.on_wall * REACH, 0.0)
        is_wedged = side != MISSED and body.on_floor and body.on_ceiling
        if side != body.on_wall and not is_wedged:
            body.on_wall, solid = 0, NONE
        body.wall = _entity(level, solid)
        if body.vx * body.on_wall > 0:
            body.vx = 0.0
    body.air_time = 0.0 if body.on_floor else body.air_time + body.dt
    body.drop_through = False


def _fall(body: BodyRow) -> float:
    """Accelerate, and return the exact distance, so that a jump is as high at any time scale."""
    speed = body.vy
    if body.gravity == 0:
        return speed * body.dt
    top_speed = body.max_fall if body.gravity > 0 else -body.max_fall
    seconds = min(max((top_speed - speed) / body.gravity, 0.0), body.dt)
    body.vy = top_speed if 0 < seconds < body.dt else speed + body.gravity * seconds
    return (speed + body.vy) / 2 * seconds + body.vy * (body.dt - seconds)


def slide(level: Level, body: BodyRow, dx: float, dy: float, on_floor: bool) -> bool:
    """Move as far as obstacles allow. Returns whether it ends by walking on a floor."""
    has_weight, may_land = body.gravity > 0, dy >= 0
    is_walking = on_floor and has_weight
    wanted_x, wanted_y = dx, dy
    ramp, bumps = 0.0, 0  # the slope of the floor or ceiling that is turning it aside
    while bumps < _MOST_BUMPS:
        own_y = 0.0 if is_walking else dy
        part = _stride(level, body, dx, own_y)
        step_x = dx * part
        step_y = step_x * ramp if ramp else own_y * part
        side, fraction, stop, slope, solid = sweep(level, body, step_x, step_y)
        body.x = stop if abs(side) == RIGHT else body.x + step_x * fraction
        body.y = stop if abs(side) == BELOW else body.y + step_y * fraction
        dx -= step_x * fraction
        dy -= own_y * part * fraction
        bumps = 0 if side == MISSED else bumps + 1

        is_turned, ramp = ramp != 0, 0.0
        if abs(side) == RIGHT:
            body.on_wall, dx = side, 0.0
        elif side != MISSED:
            if side == BELOW:
                _stand(level, body, solid, slope)
                is_walking = has_weight and may_land
            else:
                body.on_ceiling = True
            if body.gravity == 0 and slope != 0:
                dx = (dx + dy * slope) / (1 + slope * slope)
                dy = dx * slope
            else:
                dy = 0.0 if dy * side > 0 else dy
                if is_turned and step_y * side > 0:  # between a floor and a ceiling
                    body.on_wall, dx = 1 if dx > 0 else -1, 0.0
                elif slope * dx * side < 0:
                    ramp = slope
        if is_walking and side != BELOW and not ramp:
            is_walking = _keep_to_floor(level, body, abs(step_x * fraction))
        if is_walking:
            dy = 0.0
        if dx * wanted_x + dy * wanted_y <= 0:
            break
    return is_walking


def _stride(level: Level, body: BodyRow, dx: float, dy: float) -> float:
    """The part of a motion to sweep at once: half a cell, so that no slope is passed over."""
    halves = 2 * max(abs(dx) / level.cell_w, abs(dy) / level.cell_h)
    if halves <= 1:
        return 1.0
    open_space = distance_to_grid(level, body.x, body.y) - max(body.w, body.h)
    return min(max(1 / halves, open_space / max(abs(dx), abs(dy))), 1.0)


def _keep_to_floor(level: Level, body: BodyRow, walked: float) -> bool:
    """Step down as far as a slope may have dropped away, but not off a ledge."""

    depth = 3 * min(walked / level.cell_w, 1.0) * level.cell_h + REACH
    side, _, stop, slope, solid = sweep(level, body, 0.0, depth)
    if side != BELOW or stop - body.y > walked * (abs(slope) + 2 * abs(body.slope)) + REACH:
        return False
    body.y = stop
    _stand(level, body, solid, slope)
    return True


def _stand(level: Level, body: BodyRow, solid: int, slope: float) -> None:
    body.on_floor, body.floor, body.slope = True, _entity(level, solid), slope


def _entity(level: Level, solid: int) -> int:
    return NO_ENTITY if solid == NONE else int(level.solids[solid].entity)
