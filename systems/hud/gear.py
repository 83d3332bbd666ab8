"""What the ship carries: its weapons and its artifacts."""

from components.effects import Artifact
from components.look import Palette
from components.ship import Ship
from ecs import Clock, Image, Phase, Tick, World, system
from ecs.i18n import tr
from ecs.ui import Box, Pen
from systems.hud.theme import MARGIN
from systems.hud.thinning import hud_panel
from systems.screens import hud_is_visible
from systems.weapons.offers import icon_of, mounted

WEAPON_WIDTH, WEAPON_HEIGHT, GAP = 230, 42, 6
TILE, TILES_ACROSS, ABOVE_LEVEL = 46, 3, 64
MOST_TILES = 24


def artifacts_of(world: World) -> list[Artifact]:
    """The ship's artifacts, oldest first."""
    children = (child for ship, _ in world.each(Ship) for child in world.children(ship))
    return [artifact for child in children if (artifact := world.try_get(child, Artifact))]


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_weapons(tick: Tick) -> None:
    palette, weapons = tick.world.resource(Palette), mounted(tick.world)
    top = tick.canvas.size[1] - MARGIN - len(weapons) * (WEAPON_HEIGHT + GAP) + GAP
    for row, weapon in enumerate(weapons):
        if (kind := weapon.kind) is None:
            continue
        slot = Box(MARGIN, top + row * (WEAPON_HEIGHT + GAP), WEAPON_WIDTH, WEAPON_HEIGHT)
        pen = hud_panel(tick, f"weapon {row}", slot)
        pen.image(Box(slot.x + 5, slot.y + 3, 36, slot.h - 6), icon_of(kind))
        pen.paragraph(
            Box(slot.x + 48, slot.y + 4, 128, 19),
            tr(kind.title),
            palette.text,
            size=14,
            anchor="midleft",
        )
        mode, color = (
            (tr("MANUAL"), palette.streak) if weapon.manual else (tr("AUTO"), palette.faint)
        )
        pen.text(Box(slot.x + 48, slot.y + 24, 130, 14), mode, color, size=11)
        level = (
            tr("MAX") if weapon.level >= len(kind.levels) else tr("LV {level}", level=weapon.level)
        )
        pen.text(slot.inset(10).cut_right(44)[0], level, kind.color, size=13, anchor="midright")


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=hud_is_visible)
def draw_artifacts(tick: Tick) -> None:
    """They stack up the right edge, from above the level."""
    palette = tick.world.resource(Palette)
    width, height = tick.canvas.size
    for place, artifact in enumerate(artifacts_of(tick.world)[:MOST_TILES]):
        row, column = divmod(place, TILES_ACROSS)
        x = width - MARGIN - TILE - column * (TILE + GAP)
        y = height - MARGIN - ABOVE_LEVEL - TILE - row * (TILE + GAP)
        if kind := artifact.kind:
            pen = hud_panel(tick, f"artifact {place}", tile := Box(x, y, TILE, TILE))
            draw_tile(pen, palette, tile, kind.icon, kind.color, artifact.tier)


def draw_tile(
    pen: Pen, palette: Palette, box: Box, icon: Image | None, color: int, rank: int
) -> None:
    """An icon, with its level or its tier in the corner."""
    pen.fill(box, color, opacity=0.5, width=1, corner=8)
    pen.image(box.grown(-4), icon)
    badge = Box(box.x + box.w - 16, box.y + box.h - 16, 16, 16)
    pen.fill(badge, color, corner=5)
    pen.write(str(rank), *badge.center, palette.panel, size=12)
