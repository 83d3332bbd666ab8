"""Drawing the wheel itself: its slices, lights and pointer."""

import math
from collections.abc import Sequence

from components.look import Palette
from components.settings import Settings
from components.wheel import Slice
from components.wheel_look import WheelLook, WheelMenu, WheelStage
from ecs import Blend, Image, World
from systems.hud.pen import Box, Pen, ramp

RIM, HUB, ICON = 22, 50, 36
BULBS, SPARKS, ARC_STEP = 30, 36, 0.07
TOP, POINTER_SWING = -math.pi / 2, -0.5


def mix(color: int, other: int, share: float) -> int:
    """The colour that lies a `share` of the way to the other."""
    pairs = zip(color.to_bytes(3), other.to_bytes(3), strict=True)
    return int.from_bytes(bytes(round(one + (two - one) * share) for one, two in pairs))


def draw_disc(pen: Pen, world: World, box: Box, slices: Sequence[Slice]) -> None:
    look, menu = world.resource(WheelLook), world.resource(WheelMenu)
    palette, pointed = world.resource(Palette), slices[int(menu.turned) % len(slices)]
    has_landed = menu.stage is WheelStage.RESULT
    color = pointed.kind.color if has_landed else look.color
    _circle(pen, box.grown(RIM), palette.panel)
    for each in slices:
        _draw_slice(pen, world, box, each, len(slices), each is pointed)
    for place in range(len(slices)):
        angle = _edge(menu, place, len(slices))
        _line(pen, _at(box, angle, HUB), _at(box, angle, box.w / 2), palette.space, 4)
    _circle(pen, box.grown(3), color, width=4)
    _circle(pen, box.grown(RIM), color, width=2)
    if has_landed:
        _draw_landing(pen, world, box, pointed, len(slices))
    for place in range(len(slices)):
        peg = Box(*_at(box, _edge(menu, place, len(slices)), box.w / 2 - 2), 0, 0)
        _circle(pen, peg.grown(5), palette.text)
    _draw_bulbs(pen, world, box, color)
    pen.icon(look.hub, Box(*box.center, 0, 0).grown(HUB + 14))
    pen.canvas.sprite(
        look.pointer, box.center[0], box.y - RIM - 4, angle=POINTER_SWING * menu.flick**2,
        opacity=pen.opacity, layer=pen.layer, screen=True,
    )  # fmt: skip


def _draw_slice(pen: Pen, world: World, box: Box, own: Slice, count: int, pointed: bool) -> None:
    """A prize is bright and a penalty dark. All but the result go dim."""
    menu, palette = world.resource(WheelMenu), world.resource(Palette)
    light = 1.0
    if menu.stage is WheelStage.RESULT:
        light = 1.9 if pointed else 0.4
    elif menu.stage is WheelStage.SPINNING and pointed and world.resource(Settings).flashes:
        light = 1.6
    radius, color = box.w / 2, own.kind.color
    ground = palette.panel if own.is_prize else palette.space
    body = (0.3 if own.is_prize else 0.13) * light
    bands = (HUB, 0.5 * radius, body * 0.6), (0.5 * radius - 1, radius, body)
    for inner, outer, share in (*bands, (radius - 16, radius, min(body * 2.6, 1))):
        wedge = _wedge(box, menu, own.place, count, inner, outer)
        _polygon(pen, wedge, mix(ground, color, share))
    middle = _at(box, _edge(menu, own.place + 0.5, count), 0.72 * radius)
    icon = Box(*middle, 0, 0).grown(ICON * (1.2 if light > 1.8 else 1))
    Pen(pen.canvas, pen.layer, pen.opacity * min(light, 1)).icon(own.kind.icon, icon)


def _draw_landing(pen: Pen, world: World, box: Box, landed: Slice, count: int) -> None:
    """The result is outlined, and a prize throws sparks."""
    look, menu = world.resource(WheelLook), world.resource(WheelMenu)
    outline = _wedge(box, menu, landed.place, count, HUB, box.w / 2)
    _polygon(pen, outline, world.resource(Palette).text, width=3)
    spent = ramp(2 * menu.stage_age / look.result_time)
    if not landed.is_prize or spent == 1:
        return
    source = Box(*_at(box, _edge(menu, landed.place + 0.5, count), 0.36 * box.w), 0, 0)
    for spark in range(SPARKS):
        reach = (70 + 130 * (spark * 0.618 % 1)) * (1 - (1 - spent) ** 3)
        x, y = _at(source, math.tau * spark / SPARKS, ICON + reach)
        _light(pen, look.bulb, x, y + 50 * spent**2, landed.kind.color, 1 - spent)


def _draw_bulbs(pen: Pen, world: World, box: Box, color: int) -> None:
    """They chase round the rim, faster as the wheel turns."""
    look, menu = world.resource(WheelLook), world.resource(WheelMenu)
    chase = 2 * menu.age + (0.5 * menu.turned if world.resource(Settings).flashes else 0)
    for bulb in range(BULBS):
        lit = 1 if menu.stage is WheelStage.RESULT else 1 - (chase - bulb / 3) % 1 * 0.8
        x, y = _at(box, TOP + math.tau * bulb / BULBS, box.w / 2 + RIM / 2 + 1)
        _light(pen, look.bulb, x, y, color, lit)


def _edge(menu: WheelMenu, place: float, count: int) -> float:
    """The angle of a slice's leading edge. The wheel turns clockwise under a pointer at the top."""
    return TOP + math.tau * (menu.turned - place) / count


def _wedge(
    box: Box, menu: WheelMenu, place: int, count: int, inner: float, outer: float
) -> list[tuple[float, float]]:
    steps = math.ceil(math.tau / count / ARC_STEP)
    arc = [_edge(menu, place + step / steps, count) for step in range(steps + 1)]
    return [_at(box, each, outer) for each in arc] + [_at(box, each, inner) for each in arc[::-1]]


def _at(box: Box, angle: float, distance: float) -> tuple[float, float]:
    x, y = box.center
    return x + distance * math.cos(angle), y + distance * math.sin(angle)


def _polygon(pen: Pen, points: list[tuple[float, float]], color: int, width: float = 0) -> None:
    pen.canvas.polygon(
        points, color=color, width=width, opacity=pen.opacity, layer=pen.layer, screen=True
    )


def _circle(pen: Pen, box: Box, color: int, width: float = 0) -> None:
    pen.canvas.circle(
        *box.center, box.w / 2, color=color, width=width, opacity=pen.opacity, layer=pen.layer,
        screen=True,
    )  # fmt: skip


def _line(
    pen: Pen, start: tuple[float, float], end: tuple[float, float], color: int, width: float
) -> None:
    pen.canvas.line(
        *start, *end, color=color, width=width, opacity=pen.opacity, layer=pen.layer, screen=True
    )


def _light(pen: Pen, image: Image, x: float, y: float, color: int, opacity: float) -> None:
    pen.canvas.sprite(
        image, x, y, tint=color, opacity=opacity * pen.opacity, blend=Blend.ADD, layer=pen.layer,
        screen=True,
    )  # fmt: skip
