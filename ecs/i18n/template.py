"""The template: every text that there is to translate."""

import io
from contextlib import suppress
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from ecs._util.files import write_atomically
from ecs._util.messages import Messages, Plural
from ecs.i18n.language import Language
from ecs.i18n.marks import marks_in
from ecs.i18n.po_file import placeholders
from ecs.i18n.pseudo import stretched
from ecs.input.controls import CONTROL_CONTEXT, worded_labels

_ENGINE = Path(__file__).parent.parent
_ENGINE_FILES = ("i18n/language.py", "_util/messages.py", "ui/words.py", "mods/options.py")


@dataclass(slots=True)
class _Entry:
    plural: str | None = None
    places: dict[tuple[str, int | None], None] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)


class Template:
    """Gathers texts, and writes them as the `.pot` file that a translator starts from.

    Example:
        ```python
        from pathlib import Path
        from ecs.i18n import Template

        Path("game.py").write_text('print(tr("Game over"))')
        template = Template()
        template.add_engine()
        template.add_python("game.py")
        template.save("game.pot")
        assert "Game over" in template
        ```
    """

    def __init__(self) -> None:
        self._entries: dict[tuple[str, str], _Entry] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, text: str) -> bool:
        return any(text == each for _, each in self._entries)

    def add(
        self,
        text: str,
        *,
        plural: str | None = None,
        context: str = "",
        file: str = "",
        line: int | None = None,
        note: str = "",
    ) -> None:
        """Add one text, such as a line of dialogue from a file of your own."""
        if text.strip():
            entry = self._entries.setdefault((context, text), _Entry())
            entry.plural = plural or entry.plural
            entry.places |= {(file, line): None} if file else {}
            entry.notes |= {note: None} if note else {}

    def add_engine(self) -> None:
        """Add the engine's own: a language's name and numbers, `Words`, and the names of keys."""
        for file in _ENGINE_FILES:
            self.add_source(f"ecs/{file}", (_ENGINE / file).read_bytes())
        for label in worded_labels():
            self.add(label, context=CONTROL_CONTEXT)

    def add_python(self, path: str | PathLike[str]) -> None:
        """Add what is marked in a file, or under a folder but for its hidden ones and its tests."""
        root = Path(path).resolve(strict=True)
        environments = [mark.parent for mark in root.rglob("pyvenv.cfg")]
        for file in sorted(root.rglob("*.py")) if root.is_dir() else [root]:
            is_aside = any(p[0] == "." or p == "tests" for p in file.relative_to(root).parts)
            if not (is_aside or any(map(file.is_relative_to, environments))):
                self.add_source(file.relative_to(root.parent).as_posix(), file.read_bytes())

    def add_source(self, file: str, source: bytes) -> None:
        """Add the texts in calls of `tr`, `_`, `gettext`, `ngettext`, `pgettext` and `N_`."""
        for mark in marks_in(file, source):
            self.add(file=file, **mark._asdict())

    def save(self, file: str | PathLike[str]) -> None:
        """Write the `.pot` file."""
        from babel.messages import Catalog
        from babel.messages.pofile import write_po

        catalog = Catalog(header_comment="# The texts to translate.", fuzzy=False)
        for (context, text), entry in self._entries.items():
            message = catalog.add(
                (text, entry.plural) if entry.plural else text,
                locations=list(entry.places),  # type: ignore[arg-type]
                auto_comments=entry.notes,
                context=context or None,
            )
            message.flags.clear()  # Babel takes the "% d" of "25% damage" for a placeholder
            with suppress(ValueError):
                if placeholders(entry.plural or text):
                    message.flags.add("python-brace-format")
        write_po(written := io.BytesIO(), catalog, width=100)
        write_atomically(Path(file), written.getvalue())

    def pseudo_language(self, stretch: float = 0.35) -> Language:
        """Its texts accented and longer, so that a plain letter on screen is one that it lacks."""
        texts: dict[tuple[str, str], str] = {}
        plurals: dict[tuple[str, str], Plural] = {}
        for (context, text), entry in self._entries.items():
            texts[context, text] = stretched(text, stretch)
            if entry.plural:
                forms = texts[context, text], stretched(entry.plural, stretch)
                plurals[text, entry.plural] = Plural(forms, lambda count: int(count != 1))
        return Language("qps", stretched("Pseudo", stretch), messages=Messages(texts, plurals))
