"""A saved run that the player can continue: its file, and the scene that is loaded from it."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from components.bosses import Duel
from components.menus import OpenPauseMenu
from components.run import Run
from components.run_definition import RunDefinition
from components.screens import RunPhase
from components.sectors import Sector
from components.ship import ShipDef
from components.weapons import Stowed
from ecs import Scene, World
from ecs.i18n import N_, tr
from ecs.mods import Content
from ecs.saves import Save, SaveError, SaveFormat
from hitstop.definition import DefinitionError, checked_as_stored
from hitstop.game import assist_ship, new_run
from hitstop.migrations import RUN_MIGRATIONS
from systems.hud.readouts import format_time
from systems.rewards.hand import fit_hand
from systems.run.sectors import fit_course
from systems.screens import phase_of
from systems.weapons.slots import fit_slots

SAVES = SaveFormat("stillfire", migrations=RUN_MIGRATIONS)
_SUMMARY = N_("{ship}, sector {sector}, {time} in.")


class RunSummary(msgspec.Struct, frozen=True):
    """A save's `about`. `token` identifies the run, and `summary` says in English where it is.

    `place` has the same in parts, which can be translated: the ship's title, sector and time.
    """

    token: str
    definition: RunDefinition
    summary: str
    place: tuple[str, int, str] | None = None

    def describe(self) -> str:
        if self.place is None:
            return self.summary
        ship, sector, time = self.place
        return tr(_SUMMARY, ship=tr(ship), sector=sector, time=time)


@dataclass(frozen=True, slots=True)
class SavedRun:
    """A save that has been read, and what it says of its run."""

    save: Save
    about: RunSummary

    @classmethod
    def read(
        cls, file: Path, data: bytes | None = None, content: Content | None = None
    ) -> "SavedRun":
        """The arguments are those of `SaveFormat.read`. Raises `SaveError`."""
        save = SAVES.read(file, data=data, content=content)
        try:
            return cls(save, msgspec.convert(save.about, RunSummary, strict=False))
        except msgspec.ValidationError as error:
            raise SaveError(f"{file} does not fit this game: {error}") from None

    def resume(
        self, content: Content, *, autopilot: bool = False, god: bool = False, picture: bool = True
    ) -> tuple[Scene, list[str]]:
        """Return the scene, not yet pushed, and the names that could not be loaded.

        A player's run opens paused if it was in flight.
        """
        # Read again, since a mod may have renamed the ship or the gear that `about` names.
        saved = self.read(self.save.file, self.save.data, content)
        try:
            definition = checked_as_stored(content, saved.about.definition)
        except DefinitionError as error:
            raise SaveError(
                f"{self.save.file} needs the mods that it was saved with: {error}"
            ) from None
        scene = new_run(content, definition, picture=picture)
        missing = saved.save.load(scene)
        if missing and _lacks_its_boss(scene.world, missing):
            raise SaveError(
                f"{self.save.file} needs the mods that it was saved with: its boss fight "
                f"cannot go on without {', '.join(missing)}"
            )
        fit_hand(scene.world)
        fit_course(scene.world)
        fit_slots(scene.world)
        assist_ship(scene.world, autopilot=autopilot, god=god)
        if not autopilot and phase_of(scene.world) is RunPhase.PLAYING:
            scene.send(OpenPauseMenu())
        return scene, missing


def _lacks_its_boss(world: World, missing: list[str]) -> bool:
    """With its boss set aside a fight would be won for nothing, and with its arena never."""
    sector = world.resource(Sector)
    if sector.cleared or not sector.has_boss:
        return False
    if not sector.elapsed:  # the boss is yet to come, by an event that names the sector
        return any(name.startswith("sector.") for name in missing)
    return not any(world.exists(duel.boss) for _, (duel,) in world.each(Duel))


def absent_mods(save: Save, content: Content) -> Iterator[str]:
    """A line for each mod that the run has been played with, and that is not loaded now."""
    loaded = {mod.id for mod in content.mods}
    off, skipped = ({mod.id: mod for mod in mods} for mods in (content.off, content.skipped))
    for mod_id in save.mods:
        if mod_id in loaded:
            continue
        if mod := off.get(mod_id):
            yield tr("{mod} is switched off.", mod=tr(mod.name or mod_id))
        elif mod := skipped.get(mod_id):
            yield tr("{mod} was skipped. Open Mods to see why.", mod=tr(mod.name or mod_id))
        else:
            yield tr("{mod} is not installed.", mod=mod_id)


def notices_of(scene: Scene, missing: list[str]) -> Iterator[str]:
    """What to say of a run that has just been resumed."""
    if missing:
        yield tr("Kept aside until your mods allow it: {names}.", names=", ".join(missing))
    for _, (stowed,) in scene.world.each(Stowed):
        yield tr("{weapon} is stowed until a weapon slot is free.", weapon=tr(stowed.title))


def new_token() -> str:
    return secrets.token_hex(8)


def summarise_run(scene: Scene, token: str) -> dict[str, Any]:
    """A `RunSummary`, as plain data."""
    world = scene.world
    run, definition = world.resource(Run), world.resource(RunDefinition)
    ship, sector = world.catalog(ShipDef)[run.ship].title, world.resource(Sector).number
    in_full = msgspec.structs.replace(definition, ship=run.ship, planet=run.planet)
    time = format_time(run.seconds)
    summary = _SUMMARY.format(ship=ship, sector=sector, time=time)
    about = RunSummary(token, in_full, summary, (ship, sector, time))
    plain: dict[str, Any] = msgspec.to_builtins(about)
    plain["definition"]["seed"] = str(definition.seed)  # it may not fit in 64 bits
    return plain
