"""Writing a run's events to a local JSON Lines file."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from components.combat import Health, Shield
from components.enemies import Enemy
from components.experience import Experience
from components.results import GameOver
from components.rewards import Card, CardTaken, RewardShown
from components.run import Run
from components.run_definition import RunDefinition
from components.screens import PhaseChanged
from components.sectors import SectorCleared, SectorStarted
from components.ship import Ship
from ecs import Clock, Scene, Tick, World, math, system
from ecs.i18n import tr
from hitstop.game import results_on_quit

FORMAT = 1
SAMPLE_STEPS = 300

Line: TypeAlias = dict[str, Any]

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class Recording:
    """What `record` returns. Nothing is written while it is not `active`."""

    scene: Scene
    file: Path
    warn: Callable[[str], object]
    active: bool = True
    _broken: bool = False
    _next_sample: int = SAMPLE_STEPS

    def finish(self) -> None:
        """Call this on leaving a run. One that is not over yet is written down as abandoned."""
        if self.scene.world.resource(Run).outcome == "playing":
            self.write([{"event": "results", "results": results_on_quit(self.scene.world)}])

    def note(self, tick: Tick) -> None:
        lines = list(_event_lines(tick))
        if tick.time.steps >= self._next_sample:
            self._next_sample = (tick.time.steps // SAMPLE_STEPS + 1) * SAMPLE_STEPS
            lines.append(_sample(tick.world))
        lines += [{"event": "results", "results": over.results} for over in tick.read(GameOver)]
        if lines:
            self.write(lines)

    def write(self, lines: list[Line]) -> None:
        """The file is open only for a moment, so there is nothing to close or to lose."""
        if self._broken or not self.active:
            return
        time = self.scene.time
        stamp = {"step": time.steps, "seconds": round(time.fixed_elapsed, 3)}
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with self.file.open("ab") as stream:
                stream.write(msgspec.json.Encoder().encode_lines([stamp | each for each in lines]))
        except OSError as error:
            self._broken = True
            self.warn(
                tr(
                    "Telemetry cannot be written to {file}: {error}.",
                    file=self.file,
                    error=error.strerror,
                )
            )


def record(scene: Scene, file: Path, warn: Callable[[str], object] = _log.warning) -> Recording:
    """Add the run's events to the end of `file`. If that fails, `warn` is told once."""
    recording, run = Recording(scene, file, warn), scene.world.resource(Run)
    definition = scene.world.resource(RunDefinition)
    in_full = msgspec.structs.replace(definition, ship=run.ship, planet=run.planet)
    recording.write([{"event": "start", "format": FORMAT, "definition": in_full}])

    @system(clock=Clock.RAW, run_while_paused=True)
    def write_telemetry(tick: Tick) -> None:
        recording.note(tick)

    scene.add_system(write_telemetry)
    return recording


def _event_lines(tick: Tick) -> Iterator[Line]:
    """Within one frame, lines are in the order in which such things follow one another."""
    world = tick.world
    for taken in tick.read(CardTaken):
        family = taken.family.name.lower()
        yield {"event": "reward_taken", "family": family, "card": _card(taken.card)}
    for cleared in tick.read(SectorCleared):
        yield {"event": "sector_cleared", "number": cleared.number}
    for change in tick.read(PhaseChanged):
        yield {"event": "phase", "was": change.was.name.lower(), "now": change.now.name.lower()}
    for started in tick.read(SectorStarted):
        yield {"event": "sector_started", "number": started.number, "name": started.sector.name}
    for shown in tick.read(RewardShown):
        children = world.children(shown.screen) if world.exists(shown.screen) else ()
        cards = [_card(card) for child in children if (card := world.try_get(child, Card))]
        yield {"event": "reward_shown", "family": shown.family.name.lower(), "cards": cards}


def _card(card: Card) -> Line:
    rarity = card.rarity.name if card.rarity else None
    return {"name": card.subject.name, "level": card.level, "rarity": rarity}


def _sample(world: World) -> Line:
    return {
        "event": "sample",
        "hull": round(math.fsum(each.hull for _, (_, each) in world.each(Ship, Health)), 1),
        "shield": round(math.fsum(each.charge for _, (_, each) in world.each(Ship, Shield)), 1),
        "level": world.resource(Experience).level,
        "kills": world.resource(Run).kills,
        "enemies": world.count(Enemy),
    }
