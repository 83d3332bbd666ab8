"""What persists between sessions: settings, key bindings, lessons, run history and unlocks."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from components.profile import PastRun
from components.ranges import Count
from components.results import Results
from components.tutorial import Learnt
from ecs.ui import SettingsFile
from hitstop.migrations import PROFILE_MIGRATIONS

FILE_NAME = "profile.json"
KEPT_RUNS = 500

Document: TypeAlias = dict[str, Any]


class _Outline(msgspec.Struct):
    settings: dict[str, Any] = {}
    bindings: dict[str, Any] = {}
    lessons: dict[str, Any] = {}
    ship: str | None = None
    planet: str | None = None
    runs_played: Count = 0
    challenge_unlocked: bool = False
    history: list[Any] = []


class Profile:
    """The app's `Settings` keep their own parts of its `file`. `tell` gets each notice."""

    def __init__(self, folder: Path, tell: Callable[[str], object] = lambda notice: None) -> None:
        self.folder = folder
        self.notices: list[str] = []
        self._tell = tell
        self.file = SettingsFile(
            folder / FILE_NAME, _Outline, self.notify, migrations=PROFILE_MIGRATIONS, noun="profile"
        )
        self.file.repair()
        self.learnt = Learnt(set(filter(self._is_learnt, self.file.document["lessons"])))
        self._saved_lessons = set(self.learnt.lessons)

    @property
    def choice(self) -> tuple[str | None, str | None]:
        """The ship and the planet that were last chosen on the title screen."""
        return self.file.document["ship"], self.file.document["planet"]

    @property
    def runs_played(self) -> int:
        """The all-time count, including runs that have dropped out of the history."""
        return int(self.file.document["runs_played"])

    @property
    def challenge_unlocked(self) -> bool:
        """Whether a run has ever been won without recovering."""
        return bool(self.file.document["challenge_unlocked"])

    @property
    def history(self) -> list[PastRun]:
        """Oldest first. An entry that cannot be read stays in the file, but is left out here."""
        runs = []
        for number, entry in enumerate(self.file.document["history"], 1):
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

    def save_choice(self, ship: str | None, planet: str | None) -> None:
        """It writes only if they have changed."""
        if (ship, planet) != self.choice:
            self.file.change(lambda document: document.update(ship=ship, planet=planet))

    def save_lessons(self) -> None:
        """Write only what this process changed in `learnt`, so that another's changes survive."""
        if (before := self._saved_lessons) == self.learnt.lessons:
            return
        self._saved_lessons = after = set(self.learnt.lessons)

        def edit(document: Document) -> None:
            for name in before - after:
                document["lessons"].pop(name, None)
            document["lessons"] |= dict.fromkeys(sorted(after - before), True)

        self.file.change(edit)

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

        self.file.change(edit)

    def _is_learnt(self, lesson: str) -> bool:
        try:
            return msgspec.convert(self.file.document["lessons"][lesson], bool, strict=False)
        except msgspec.ValidationError as error:
            self.notify(f"{FILE_NAME}: lessons.{lesson}: {error}. The default is used.")
            return False


def _is_run(entry: object, token: str) -> bool:
    return bool(token) and isinstance(entry, dict) and entry.get("token") == token
