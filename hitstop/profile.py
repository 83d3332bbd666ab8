"""What persists between sessions: settings, key bindings, lessons, run history and unlocks."""

from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from components.profile import PastRun
from components.results import Results
from components.settings import Settings
from components.tutorial import Learnt
from hitstop.profile_file import Document, ProfileFile

FILE_NAME = "profile.json"
KEPT_RUNS = 500


class Profile:
    """Change `settings`, `bindings` or `learnt`, then `save_settings`. `tell` gets each notice."""

    def __init__(self, folder: Path, tell: Callable[[str], object] = lambda notice: None) -> None:
        self.folder = folder
        self.notices: list[str] = []
        self._tell = tell
        self._file = ProfileFile(folder / FILE_NAME, self.notify)
        kinds = {field.name: field.type for field in msgspec.structs.fields(Settings)}
        self.settings = Settings(**self._usable("settings", kinds))
        kinds = dict.fromkeys(self._file.document["bindings"], tuple[str, ...])
        self.bindings: dict[str, tuple[str, ...]] = self._usable("bindings", kinds)
        lessons = self._usable("lessons", dict.fromkeys(self._file.document["lessons"], bool))
        self.learnt = Learnt({name for name, learnt in lessons.items() if learnt})
        self._saved = self._choices()

    @property
    def runs_played(self) -> int:
        """The all-time count, including runs that have dropped out of the history."""
        return int(self._file.document["runs_played"])

    @property
    def challenge_unlocked(self) -> bool:
        """Whether a run has ever been won without recovering."""
        return bool(self._file.document["challenge_unlocked"])

    @property
    def history(self) -> list[PastRun]:
        """Oldest first. An entry that cannot be read stays in the file, but is left out here."""
        runs = []
        for number, entry in enumerate(self._file.document["history"], 1):
            try:
                runs.append(msgspec.convert(entry, PastRun, strict=False))
            except msgspec.ValidationError as error:
                self.notify(f"{FILE_NAME}: run {number} of the history is not shown: {error}.")
        return runs

    def notify(self, notice: str) -> None:
        """Show the player a notice, at most once in a session."""
        if notice not in self.notices:
            self.notices.append(notice)
            self._tell(notice)

    def save_settings(self) -> None:
        """Write only what this process changed, so that another's changes survive."""
        before, after = self._saved, self._choices()
        self._saved = after

        def edit(document: Document) -> None:
            for section, values in after.items():
                stored, known = document[section], before[section]
                for name in known.keys() - values.keys():
                    stored.pop(name, None)
                for name, value in values.items():
                    if value != known.get(name):
                        stored[name] = value
            document["settings"] = after["settings"] | document["settings"]  # listed, for editing

        self._file.change(edit)

    def add_run(self, seed: int, results: Results, token: str = "") -> None:
        """Put a run that has ended into the history, and save it.

        A save can outlive its run, as when the game is killed before removing it. If the run of
        that `token` ends again, it still counts once: by its last ending, unless it had been won.
        """
        entry = {
            "token": token,
            "ended": datetime.now().astimezone().isoformat(timespec="seconds"),
            "seed": seed,
            "ship": results.ship,
            "planet": results.planet,
            "challenge": results.challenge,
            "results": msgspec.to_builtins(results),
        }

        def edit(document: Document) -> None:
            history = document["history"]
            document["challenge_unlocked"] |= results.outcome == "won" and not results.recovered
            match next((each for each in history if _is_run(each, token)), None):
                case None:
                    document["runs_played"] += 1
                case {"results": {"outcome": "won"}}:
                    return
                case earlier:
                    history.remove(earlier)
            document["history"] = [*history, entry][-KEPT_RUNS:]

        self._file.change(edit)

    def _choices(self) -> dict[str, dict[str, object]]:
        return {
            "settings": msgspec.structs.asdict(self.settings),
            "bindings": {**self.bindings},
            "lessons": dict.fromkeys(sorted(self.learnt.lessons), True),
        }

    def _usable(self, section: str, kinds: Mapping[str, Any]) -> dict[str, Any]:
        """Skip each invalid value, and keep the rest."""
        usable = {}
        for name, value in self._file.document[section].items():
            try:
                if name in kinds:
                    usable[name] = msgspec.convert(value, kinds[name], strict=False)
            except msgspec.ValidationError as error:
                self.notify(f"{FILE_NAME}: {section}.{name}: {error}. The default is used.")
        return usable


def _is_run(entry: object, token: str) -> bool:
    return bool(token) and isinstance(entry, dict) and entry.get("token") == token
