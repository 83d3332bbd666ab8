"""Drawing the wheel itself: its slices, lights and pointer."""

import math
from collections.abc import Sequence

import numpy as np

from components.look import Palette
from components.settings import Settings
from components.wheel import Slice
from components.wheel_look import WheelLook, WheelMenu, WheelStage
from ecs import Array, Blend, Image, World
from ecs.easing import out_cubic
from ecs.math import saturate
from ecs.ui import Box, Pen

RIM, HUB, ICON = 22, 50, 36
BULBS, SPARKS, ARC_STEP = 30, 36, 0.11
TOP, POINTER_SWING = -math.pi / 2, -0.5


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
    pen.image(Box(*box.center, 0, 0).grown(HUB + 14), look.hub)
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
    for inner, share in (HUB, body), (radius - 16, min(body * 2.6, 1)):
        wedge = _wedge(box, menu, own.place, count, inner, radius)
        _polygon(pen, wedge, _mix(ground, color, share))
    middle = _at(box, _edge(menu, own.place + 0.5, count), 0.72 * radius)
    icon = Box(*middle, 0, 0).grown(ICON * (1.2 if light > 1.8 else 1))
    pen.faded(min(light, 1)).image(icon, own.kind.icon)


def _draw_landing(pen: Pen, world: World, box: Box, landed: Slice, count: int) -> None:
    """The result is outlined, and a prize throws sparks."""
    look, menu = world.resource(WheelLook), world.resource(WheelMenu)
    outline = _wedge(box, menu, landed.place, count, HUB, box.w / 2)
    _polygon(pen, outline, world.resource(Palette).text, width=3)
    spent = saturate(2 * menu.stage_age / look.result_time)
    if not landed.is_prize or spent == 1:
        return
    x, y = _at(box, _edge(menu, landed.place + 0.5, count), 0.36 * box.w)
    sparks = np.arange(SPARKS)
    reach = ICON + (70 + 130 * (sparks * 0.618 % 1)) * out_cubic(spent)
    places = _ring((x, y + 50 * spent**2), math.tau * sparks / SPARKS, reach)
    _lights(pen, look.bulb, places, landed.kind.color, np.full(SPARKS, 1 - spent))


def _draw_bulbs(pen: Pen, world: World, box: Box, color: int) -> None:
    """They chase round the rim, faster as the wheel turns."""
    look, menu = world.resource(WheelLook), world.resource(WheelMenu)
    chase = 2 * menu.age + (0.5 * menu.turned if world.resource(Settings).flashes else 0)
    bulbs, dimming = np.arange(BULBS), 0 if menu.stage is WheelStage.RESULT else 0.8
    places = _ring(box.center, TOP + math.tau * bulbs / BULBS, box.w / 2 + RIM / 2 + 1)
    _lights(pen, look.bulb, places, color, 1 - (chase - bulbs / 3) % 1 * dimming)


def _mix(color: int, other: int, share: float) -> int:
    """The colour that lies a `share` of the way to the other."""
    pairs = zip(color.to_bytes(3), other.to_bytes(3), strict=True)
    return int.from_bytes(bytes(round(one + (two - one) * share) for one, two in pairs))


def _edge(menu: WheelMenu, place: float, count: int) -> float:
    """The angle of a slice's leading edge. The wheel turns clockwise under a pointer at the top."""
    return TOP + math.tau * (menu.turned - place) / count


def _wedge(box: Box, menu: WheelMenu, place: int, count: int, inner: float, outer: float) -> Array:
    steps = math.ceil(math.tau / count / ARC_STEP)
    arc = _edge(menu, place, count) - np.arange(steps + 1) * (math.tau / count / steps)
    return np.concatenate([_ring(box.center, arc, outer), _ring(box.center, arc[::-1], inner)])


def _ring(center: tuple[float, float], angles: Array, distance: Array | float) -> Array:
    """A row of x and y for each angle."""
    places: Array = (np.array([np.cos(angles), np.sin(angles)]) * distance).T + center
    return places


def _at(box: Box, angle: float, distance: float) -> tuple[float, float]:
    x, y = box.center
    return x + distance * math.cos(angle), y + distance * math.sin(angle)


def _polygon(pen: Pen, points: Array, color: int, width: float = 0) -> None:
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


def _lights(pen: Pen, image: Image, places: Array, color: int, opacity: Array) -> None:
    pen.canvas.sprites(
        [image], 0, places[:, 0], places[:, 1], tint=color, opacity=opacity * pen.opacity,
        blend=Blend.ADD, layer=pen.layer, screen=True,
    )  # fmt: skip
