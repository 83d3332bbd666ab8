"""A prompt as it is seen: its plate, and brackets round what it is about."""

from components.hud import HudLook
from components.look import Palette
from components.rocks import Rock
from components.screens import RunPhase
from components.tutorial import Prompt, TutorialLook
from ecs import Clock, Collider, Phase, Position, Tick, World, drawn_position, system
from ecs.i18n import tr
from ecs.math import saturate
from ecs.ui import Box, Pen
from systems.hud.theme import pen_of
from systems.hud.thinning import hud_panel
from systems.look import layers
from systems.screens import phase_of
from systems.tutorial.prompts import tutorial_is_on

# The plate sits between the weapons and the artifacts, below the markers and a boss's name card.
WIDTH, HEIGHT, RISE, SLIDE = 600, 76, 100, 8
OVER_HINT = 76
# Brackets close in from `BRACKET_SWEEP` pixels out, to `BRACKET_GAP` from a body.
BRACKET_GAP, BRACKET_SWEEP, BRACKET_ARM, BARE_RADIUS = 12, 50, 9, 14


@system(clock=Clock.RAW, phase=Phase.RENDER, run_if=tutorial_is_on)
def draw_prompt(tick: Tick) -> None:
    world, prompt = tick.world, tick.world.resource(Prompt)
    if (lesson := prompt.lesson) is None or phase_of(world) is not RunPhase.PLAYING:
        return
    look, palette = world.resource(TutorialLook), world.resource(Palette)
    shown = saturate(min(prompt.age, look.show_time - prompt.age) / look.fade_time)
    away, (width, height) = (1 - shown) ** 2, tick.canvas.size
    plate = Box((width - WIDTH) / 2, height - _rise(tick) + SLIDE * away, WIDTH, HEIGHT)
    pen = hud_panel(tick, "lesson", plate, shown)
    pen.fill(plate, lesson.color, opacity=0.8, width=1.5, corner=pen.corner)
    pen.image(plate._replace(w=HEIGHT).grown(-8), prompt.icon)
    indent = HEIGHT if prompt.icon else 20
    words = plate._replace(x=plate.x + indent, w=WIDTH - indent - 16)
    pen.paragraph(
        words.strip(6, 26), tr(lesson.title).upper(), lesson.color, size=18, anchor="midleft"
    )
    pen.paragraph(words.strip(30, 40), tr(lesson.text), palette.text, size=16, anchor="midleft")
    if world.exists(prompt.about) and world.has(prompt.about, Position):
        pen = pen_of(tick, layers.HUD).faded(shown)
        _draw_brackets(tick, pen, prompt.about, lesson.color, BRACKET_SWEEP * away)


def _rise(tick: Tick) -> float:
    """The hint about the controls has the plate's place first. It sinks once that has gone."""
    hud = tick.world.resource(HudLook)
    sunk = saturate((tick.time.fixed_elapsed - hud.hint_time) / hud.fade_time)
    return RISE + OVER_HINT * (1 - sunk)


def _draw_brackets(tick: Tick, pen: Pen, entity: int, color: int, slack: float) -> None:
    x, y = tick.camera.to_screen(*drawn_position(tick, entity), tick.canvas.size)
    reach = _radius(tick.world, entity) * tick.camera.zoom + BRACKET_GAP + slack
    for across in -1, 1:
        for down in -1, 1:
            corner_x, corner_y = x + across * reach, y + down * reach
            left, top = corner_x - BRACKET_ARM * (across > 0), corner_y - BRACKET_ARM * (down > 0)
            pen.fill(Box(left, corner_y - 1, BRACKET_ARM, 2), color)
            pen.fill(Box(corner_x - 1, top, 2, BRACKET_ARM), color)


def _radius(world: World, entity: int) -> float:
    if (rock := world.try_get(entity, Rock)) and rock.outline:
        return rock.outline.reach
    return body.radius if (body := world.try_get(entity, Collider)) else BARE_RADIUS
