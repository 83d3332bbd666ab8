"""The languages that a player can choose among."""

from collections.abc import Callable, Iterable

from ecs.i18n.language import ENGLISH, Language, by_code, system_choice
from ecs.ui.values import Choice

LANGUAGE = "language"


class LanguageChoice:
    """What was `chosen` is kept while that language is missing, as when its mod is off."""

    def __init__(self, chosen: object) -> None:
        self.source, self.chosen, self.follows_system = ENGLISH, chosen, True
        self._parts: list[Language] = []
        self._languages = {ENGLISH.code: ENGLISH}

    def add(self, parts: Iterable[Language]) -> None:
        self._parts += parts
        self._merge()

    def remove(self, parts: Iterable[Language]) -> None:
        for part in parts:
            self._parts.remove(part)
        self._merge()

    @property
    def codes(self) -> list[str]:
        return list(self._languages)

    def current(self) -> Language:
        if isinstance(self.chosen, str) and self.chosen in self._languages:
            return self._languages[self.chosen]
        asks = self.follows_system and len(self._languages) > 1
        return self._languages[(asks and system_choice(self._languages)) or self.source.code]

    def row(self, label: str, code: str, put: Callable[[str], object]) -> Choice:
        names = {each.code: each.name for each in self._languages.values()}
        code = code if code in names else self.source.code
        return Choice(label, code, put, options=names, key=("setting", LANGUAGE))

    def _merge(self) -> None:
        self._languages = by_code([self.source, *self._parts])
