"""Makes the README's animation and picture from real play: `python -m tools.film`."""

import copy
import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
import pygame
import typer
from msgspec.structs import replace
from PIL import Image

from components.cards import Show
from components.run_definition import Knobs, RunDefinition
from components.ship import Piloting
from ecs import Canvas, TimeEffect
from ecs.draw.items import Sprites
from ecs.draw.software import OffScreen
from ecs.ui import Box, Pen
from hitstop import Mission
from hitstop.cli.shared import PlanetName, fail
from systems.look import layers
from tools.gif import encode

FRAME = 0.05  # a GIF counts in hundredths of a second
WIDTH, MOST_BYTES = 640, 1_950_000
# In frames: what is kept on either side of a hit-stop and ahead of a reveal, and a caption's stay.
BEFORE, AFTER, LEAD, CAPTIONED = 19, 16, 2, 17
MOB = 40  # sprites of one kind, past which more make a frame worse
CALM = 6  # frames after a hit-stop by which its flash has gone
CAPTION = Box(340, 560, 600, 56)
# A busy fight comes sooner, with no more cards than usual, and a viewer has time to read them.
CROWDED, READING_TIME = Knobs(enemy_count=2, xp=0.5), 2.2


@dataclass(frozen=True, slots=True)
class Take:
    """One frame. `stop` is the label and the seconds left of a hit-stop, if one holds it."""

    canvas: Canvas
    playing: bool
    cards: int
    stop: tuple[str, float] | None
    liveliness: float


@dataclass(slots=True)
class Moments:
    """The best of each kind so far."""

    hit_stop: Sequence[Take] = ()
    reveal: Sequence[Take] = ()
    still: Take | None = None


def film(
    seed: int = 1,
    planet: PlanetName = None,
    seconds: Annotated[float, typer.Option(min=1, help="How much of the run to search.")] = 90,
    folder: Annotated[Path, typer.Option(exists=True, file_okay=False)] = Path("docs/images"),
) -> None:
    """Watch the autopilot, and save its best hit-stop and card reveal."""
    moments = best_moments(watch(launch(seed, planet), seconds))
    if not (moments.hit_stop and moments.reveal and moments.still):
        missing = "card reveal" if moments.hit_stop else "hit-stop"
        fail(f"there was no {missing} to film; try more --seconds or another --seed")
    screen = OffScreen(moments.still.canvas.size)
    develop(screen, moments.still.canvas).save(folder / "stillfire.png", optimize=True)
    canvases = *captioned(moments.hit_stop), *(take.canvas for take in moments.reveal)
    frames = [develop(screen, each) for each in canvases]
    size = (folder / "stillfire.gif").write_bytes(encode(frames, FRAME, WIDTH, MOST_BYTES))
    typer.echo(f"stillfire.gif: {len(frames) * FRAME:.1f} s, {size:,} bytes")


def launch(seed: int, planet: str | None) -> Mission:
    run = RunDefinition(seed=seed, planet=planet, knobs=CROWDED)
    mission = Mission(run, autopilot=True, god=True).start()
    world = mission.scene.world
    world.add_resource(replace(world.resource(Piloting), reading_time=READING_TIME))
    return mission


def watch(mission: Mission, seconds: float) -> Iterator[Take]:
    world = mission.scene.world
    while mission.scene.time.fixed_elapsed < seconds and mission.phase != "results":
        mission.frame(FRAME)
        # A frame's drawing is a new list, so a shallow copy keeps it.
        canvas = copy.copy(mission.app.canvas)
        playing = mission.phase == "playing" and not any(world.each(Show))
        stops = [
            (effect.label, effect.duration)
            for _, (effect,) in world.each(TimeEffect)
            if playing and mission.scene.time.is_frozen and not effect.factor and effect.duration
        ]
        stop = max(stops, key=lambda each: each[1], default=None)
        yield Take(canvas, playing, len(mission.cards), stop, _liveliness(canvas))


def best_moments(takes: Iterator[Take]) -> Moments:
    best, recent, reveal = Moments(), deque[Take](maxlen=BEFORE + 1 + AFTER), list[Take]()
    for take in takes:
        if not reveal and take.cards > 1 and all(each.playing for each in list(recent)[-LEAD:]):
            reveal = list(recent)[-LEAD:]
        if reveal and take.playing:
            best.reveal, reveal = max(best.reveal, reveal, key=_reveal_merit), []
        elif reveal and take.cards:
            reveal.append(take)
        recent.append(take)
        if len(recent) == recent.maxlen and all(each.playing for each in recent):
            if recent[BEFORE].stop and not recent[BEFORE - 1].stop:
                best.hit_stop = max(best.hit_stop, list(recent), key=_hit_stop_merit)
            calm = not take.canvas.inverted and not any(each.stop for each in list(recent)[-CALM:])
            if calm and (best.still is None or take.liveliness > best.still.liveliness):
                best.still = take
    return best


def captioned(takes: Sequence[Take]) -> Iterator[Canvas]:
    """A hit-stop is over in a blink, so its name stays up for a while."""
    label, seconds = takes[BEFORE].stop or ("", 0)
    for number, take in enumerate(takes):
        if 0 <= number - BEFORE < CAPTIONED:
            pen = Pen(take.canvas, layer=layers.MENU)
            pen.fill(CAPTION, 0x000000, opacity=0.75, corner=8)
            pen.write(
                f"hit-stop: {label}, {seconds * 1000:.0f} ms", *CAPTION.center, 0xFFFFFF, size=34
            )
        yield take.canvas


def develop(screen: OffScreen, canvas: Canvas) -> Image.Image:
    screen.draw(canvas)
    return Image.frombytes("RGB", screen.surface.size, pygame.image.tobytes(screen.surface, "RGB"))


def _liveliness(canvas: Canvas) -> float:
    """More for more sprites, but most for more kinds of them. A mob is hard to read."""
    drawn = (np.bincount(item.image) for item in canvas.items() if isinstance(item, Sprites))
    return sum(float((np.log1p(counts) - counts / MOB).sum()) for counts in drawn)


def _hit_stop_merit(takes: Sequence[Take]) -> float:
    """A long one is easier to see."""
    if not takes or not (stop := takes[BEFORE].stop):
        return -math.inf
    return math.sqrt(stop[1]) * sum(take.liveliness for take in takes)


def _reveal_merit(takes: Sequence[Take]) -> float:
    """One reward is enough, so several in a row count for less."""
    return takes[0].liveliness / len(takes) if takes else -math.inf


if __name__ == "__main__":
    typer.run(film)
