"""A language, its code, and choosing among several."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Annotated, TypeAlias

from ecs._util.messages import UNTRANSLATED, Messages, activate, pgettext, using
from ecs._util.sharing import shared
from ecs.draw import Font

TRANSLATABLE = "translatable"
Translatable: TypeAlias = Annotated[str, TRANSLATABLE]
"""The type of a field whose text in a mod's TOML is for players, and so goes in the template."""

_CODE = re.compile(r"[a-z]{2,3}([-_@][a-z0-9]{2,8})*", re.IGNORECASE | re.ASCII)


@shared
@dataclass(frozen=True, eq=False)
class Language:
    """A language's translations and its font. Set `app.language`, or let `Settings` offer it.

    Example:
        ```python
        from ecs import App
        from ecs.i18n import Language

        assert App().language.code == "en"
        assert Language("pt-br").code == "pt_BR"
        ```
    """

    code: str
    """Such as `"de"` or `"pt_BR"`."""
    name: str = ""
    """What its speakers call it, if its translation says."""
    font: Font | None = None
    """What its text is written in."""
    messages: Messages = field(default=UNTRANSLATED, repr=False)

    def __post_init__(self) -> None:
        if not (code := code_of(self.code)):
            raise ValueError(f"a language's code is such as 'de' or 'pt_BR', not {self.code!r}")
        object.__setattr__(self, "code", code)

    def activate(self) -> None:
        """Make `gettext` translate into it. An app does this for its own in every frame."""
        activate(self.messages)


def code_of(written: str) -> str | None:
    """`"PT-br"` as `"pt_BR"`, or None for what is no language's code."""
    if not _CODE.fullmatch(written):
        return None
    language, *parts = re.split("[-_@]", written)
    rest = (part.title() if len(part) > 3 else part.upper() for part in parts)
    return "_".join([language.lower(), *rest])


ENGLISH = Language("en", "English")


def own_name(messages: Messages) -> str:
    with using(messages):
        name = pgettext("the name of your language, in that language", "English")
    return "" if name == "English" else name


def by_code(parts: Iterable[Language]) -> dict[str, Language]:
    """One language of all parts with a code. A later part wins, and `pt_BR` builds on `pt`."""
    parts, languages = list(parts), {}
    for code in dict.fromkeys(part.code for part in parts):
        own = [part for part in parts if part.code == code]
        messages, font = UNTRANSLATED, None
        for part in [*(each for each in parts if code.startswith(f"{each.code}_")), *own]:
            messages = part.messages if messages is UNTRANSLATED else messages | part.messages
            font = part.font or font
        name = next((part.name for part in reversed(own) if part.name), code)
        languages[code] = Language(code, name, font, messages)
    return languages


def system_choice(codes: Collection[str]) -> str | None:
    """The one that best suits the languages that the player's system prefers."""
    import pygame  # only now, so that importing ecs does not load it

    for locale in pygame.system.get_pref_locales():
        language = locale["language"].lower()
        kin = (code for code in codes if code.partition("_")[0] == language)
        for code in code_of(f"{language}_{locale['country']}"), language, *kin:
            if code in codes:
                return code
    return None
