"""Keeping one run's save up to date while it is played."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from components.menus import PauseMenu
from components.sectors import Sector
from ecs import Scene
from ecs.i18n import tr
from ecs.saves import SaveError, retry_if_locked
from hitstop.save_slots import SaveSlot
from hitstop.saved_run import SAVES, summarise_run

INTERVAL = 30.0  # seconds, by the player's clock or the run's, whichever gets there first


class _Progress(NamedTuple):
    """How far a run had come."""

    sector: tuple[int, bool]
    raw_seconds: float
    sim_seconds: float

    @classmethod
    def of(cls, scene: Scene) -> "_Progress":
        sector, time = scene.world.resource(Sector), scene.time
        return cls((sector.number, sector.cleared), time.raw_elapsed, time.fixed_elapsed)


class Autosave:
    """Saves a run in its first frame, as each sector ends and begins, and at every `INTERVAL`."""

    def __init__(
        self, scene: Scene, token: str, slot: SaveSlot, warn: Callable[[str], object]
    ) -> None:
        self.slot = slot
        self._scene = scene
        self._token = token
        self._warn = warn
        self._saved_at = _Progress.of(scene) if slot.file.exists() else None
        self._writing: Future[None] | None = None

    def poll(self) -> None:
        """Call it last in each frame. It never waits for the disk."""
        if self._writing is not None and self._writing.done():
            self._wait()
        # Saving would cut short a rewind that is playing.
        if self._writing is None and self._scene.rewind.progress is None and self._is_due():
            self._start()

    def save(self) -> bool:
        """Save now, and return whether it worked."""
        self._wait()
        self._scene.rewind.finish()  # before its summary is taken
        self._start()
        return self._wait()

    def has_file(self) -> bool:
        """Whether there is a save to go back to, once any write has ended."""
        self._wait()
        return self.slot.file.is_file()

    def delete(self) -> None:
        """Wait for any write first, or it would bring the file back."""
        try:
            if self.has_file():
                retry_if_locked(self.slot.file.unlink)
        except OSError as error:
            self._warn(
                tr("{file} cannot be removed: {error}.", file=self.slot.file, error=error.strerror)
            )

    def _is_due(self) -> bool:
        now, then = _Progress.of(self._scene), self._saved_at
        if then is None or now.sector != then.sector:
            return True
        if self._scene.time.paused and now.sim_seconds == then.sim_seconds:
            return False
        waited = max(now.raw_seconds - then.raw_seconds, now.sim_seconds - then.sim_seconds)
        return waited >= INTERVAL

    def _start(self) -> None:
        about = summarise_run(self._scene, self._token)
        self._saved_at = _Progress.of(self._scene)
        self._writing = SAVES.write_in_background(self._scene, self.slot.file, about)

    def _wait(self) -> bool:
        writing, self._writing = self._writing, None
        menu = self._scene.world.resource(PauseMenu)
        if writing is not None:
            try:
                writing.result()
                menu.save_failed = False
            except SaveError as error:
                self._warn(tr("The run is not saved: {error}.", error=error))
                menu.save_failed = True
        return not menu.save_failed
