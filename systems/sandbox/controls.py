"""The rows of the sandbox's panel: headings, tiles, and the switch or slider of a setting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from components.sandbox import Set
from ecs import Image, Tick
from ecs.ui import Button, Custom, Grid, Label, Node, Pen, Slider, Widget
from systems.sandbox.plans import short_name
from systems.sandbox.settings import all_settings, read_setting

_LINE, _TILE, _TILES_ACROSS, _BADGE = 16, 46, 6, 15
_TIMES = (0, 0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 5, 10, 25, 100)
_POINTS = (0, 1, 2, 5, 10, 25, 50, 100, 150, 250, 500, 1000, 10_000)
_TIPS = {
    "god": "The hull never drops.",
    "frozen": "Enemies get no time. Their shots fly on.",
    "stopped": "Nothing gets any time, and the panel still works.",
    "clock": "The sector ages, sends its waves, and ends.",
    "level_ups": "Each level offers its cards.",
    "spawn_rate": "Multiplies the game's own spawner.",
    "sector": "Clears the field, and goes to that sector.",
    "boss_hull": "Lower it to bring on a phase.",
    "knob.terrain": "How thick the terrain is, once it is regenerated.",
    "view.fog": "The haze that drifts by.",
    "view.lighting": "Darkness, and the lights in it.",
    "view.colliders": "Bodies in green, rocks and hull in yellow, traps in red.",
    "view.ranges": "The reach of each weapon, each enemy and the magnet.",
    "view.motion": "Where each thing is about to be.",
    "view.hulls": "The hull that each thing has left.",
    "view.chunks": "The squares in which terrain loads.",
    "view.zones": "Each area that acts on what is inside it, with its name.",
    "view.wireframe": "The hubs and spokes, and a map of those that are loaded.",
    "view.bloom": "How strongly bright things glow.",
    "view.threshold": "How bright a thing must be to glow.",
    "view.vignette": "How dark the corners are.",
    "view.tint": "How strongly the planet's colour grading tints the fight.",
    "view.nebula": "How bright the nebula is.",
    "view.nebula_size": "How large its clouds are.",
    "view.nebula_hue": "Turns its colours round the wheel.",
}


@dataclass(eq=False, kw_only=True)
class WideSlider(Slider):
    """Its track is long enough to tell many stops apart."""

    height: float | None = 20

    def control_width(self, pen: Pen) -> float:
        return 205


def title_of(name: str) -> str:
    return short_name(name).replace("_", " ").capitalize()


def gives(tick: Tick, command: object) -> Callable[[], None]:
    return partial(tick.scene.command, command)


def heading(text: str) -> Widget:
    return Custom(
        lambda pen, node: pen.text(node.box, text.upper(), pen.theme.accent, size=11), height=_LINE
    )


def fact(label: str, value: str, color: int | None = None) -> Widget:
    return Label(label, value, color=color, height=_LINE)


def grid(buttons: Sequence[Widget], columns: int = 3) -> Sequence[Widget]:
    """Its rows, so that they can scroll one by one."""
    return Grid(buttons, columns).widgets


def tiles(title: str, buttons: Sequence[Button]) -> list[Widget]:
    for button in buttons:
        button.height = _TILE
    return [heading(title), *grid(buttons, _TILES_ACROSS)] if buttons else []


def face(icon: Image | None, badge: str = "") -> Callable[[Pen, Node], None]:
    """Paints a tile. One with no icon shows its label."""

    def paint(pen: Pen, node: Node) -> None:
        theme, box = pen.theme, node.box
        if icon:
            pen.image(box.grown(-3), icon)
        else:
            pen.paragraph(box.grown(-1), node.label)
        if badge:
            corner = box.place(_BADGE, _BADGE, "bottomright")
            pen.fill(corner, theme.accent, corner=5)
            pen.write(badge, *corner.center, theme.panel, size=11)

    return paint


def switch(tick: Tick, name: str) -> Button:
    is_on = bool(read_setting(tick.world, name))
    flip = gives(tick, Set(name, not is_on))
    return Button(title_of(name), flip, hint=_TIPS[name], selected=is_on)


def switches(tick: Tick, *names: str) -> Sequence[Widget]:
    return grid([switch(tick, name) for name in names])


def slider(tick: Tick, name: str, stops: Sequence[float] = (), spelling: str = "") -> Slider:
    def turn(value: float) -> None:
        tick.scene.command(Set(name, float(value)))

    setting = all_settings(tick.world)[name]
    usual, unit = (_POINTS, "{:,g}") if setting.most > _TIMES[-1] else (_TIMES, "{:g}x")
    return WideSlider(
        "XP" if short_name(name) == "xp" else title_of(name),
        read_setting(tick.world, name),
        turn,
        stops=stops or [stop for stop in usual if setting.least <= stop <= setting.most],
        format=spelling or unit,
        hint=_TIPS.get(name, f"In the console: set {name} VALUE"),
    )
