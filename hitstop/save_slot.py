"""Which file holds the run that the title offers to continue."""

import re
from collections.abc import Callable
from pathlib import Path

from ecs import Scene
from ecs.mods import Content
from ecs.saves import SaveError
from hitstop.saved_run import SavedRun, write_run

_NAME = re.compile(r"run(?:-([2-9]|[1-9][0-9]{1,8}))?\.save")


class SaveSlot:
    """Holds one run. A file that cannot be continued is left alone, and the next name is used."""

    def __init__(self, folder: Path, warn: Callable[[str], object]) -> None:
        self._folder = folder
        self._warn = warn

    def find(self) -> SavedRun | None:
        """The last by name that can be read."""
        found = None
        for _, file in sorted(self._files().items()):
            try:
                found = SavedRun.read(file)
            except SaveError as error:
                self._warn(f"{error}. It is left as it is.")
        return found

    def put(self, scene: Scene, token: str, content: Content) -> bool:
        """In place of any other run that `content` could continue. Returns whether it is saved."""
        saved = self.find()
        if saved and (saved.about.token == token or _can_resume(saved, content)):
            file = saved.save.file
        else:
            number = max(self._files(), default=0) + 1
            file = self._folder / (f"run-{number}.save" if number > 1 else "run.save")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_run(scene, file, token)
        except (SaveError, OSError) as error:
            self._warn(f"The run is not saved: {error}.")
            return False
        return True

    def holds(self, token: str) -> bool:
        return (saved := self.find()) is not None and saved.about.token == token

    def clear(self, token: str) -> None:
        """Only if it holds this very run."""
        if (saved := self.find()) is not None and saved.about.token == token:
            try:
                saved.save.file.unlink(missing_ok=True)
            except OSError as error:
                self._warn(f"{saved.save.file} cannot be removed: {error.strerror}.")

    def _files(self) -> dict[int, Path]:
        """By number. A copy that a player has made under another name is not ours to touch."""
        names = (_NAME.fullmatch(file.name) for file in self._folder.glob("run*.save"))
        return {int(name[1] or 1): self._folder / name[0] for name in names if name}


def _can_resume(saved: SavedRun, content: Content) -> bool:
    try:
        scene, _ = saved.resume(content, picture=False)
    except SaveError:
        return False
    scene.world.close()
    return True
