"""All that the kit itself says to a player."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ecs._util.messages import N_, UNTRANSLATED, active, gettext


@dataclass(frozen=True, kw_only=True)
class Words:
    """The kit's own texts. A `Theme` can have other ones, which `pen.words` translates too."""

    on: str = N_("On")
    off: str = N_("Off")
    ok: str = N_("OK")
    back: str = N_("Back")
    cancel: str = N_("Cancel")

    # The keyboard on the screen: each layer is rows of keys, and Shift goes to the next layer.
    keys: tuple[tuple[str, ...], ...] = (
        # Translators: the keyboard on the screen, with a space between its rows.
        tuple(N_("1234567890 qwertyuiop asdfghjkl' zxcvbnm,.-").split()),
        # Translators: the same after Shift.
        tuple(N_('!@#$%&*()+ QWERTYUIOP ASDFGHJKL" ZXCVBNM?:_').split()),
        # Translators: the same after Shift twice.
        tuple(N_("áàâäãåæçéè êëíìîïñóòô öõøúùûüß¿¡ /\\=<>[];^~").split()),
    )
    open_keyboard: str = N_("abc")
    shift: str = N_("Shift")
    space: str = N_("Space")
    erase: str = N_("Erase")
    done: str = N_("Done")

    # The options screen. A setting that is not named here or by its own `label` shows its name.
    options: str = N_("Options")
    settings: Mapping[str, str] = field(
        default_factory=lambda: {
            "master_volume": N_("Volume"),
            "music_volume": N_("Music"),
            "effects_volume": N_("Effects"),
            "fullscreen": N_("Full screen"),
            "shake": N_("Screen shake"),
            "flashes": N_("Flashes"),
            "language": N_("Language"),
        }
    )
    setting_hints: Mapping[str, str] = field(default_factory=dict)
    not_stored: str = N_("Some settings could not be read or saved.")
    controls: str = N_("Controls")
    reset: str = N_("Reset")
    reset_question: str = N_("Reset all controls?")
    rebind_hint: str = N_("Choose a row, then press its new key or button.")
    rebind_asking: str = N_(
        "Press a key or a button for {action}. Esc or Start cancels. ({seconds})"
    )
    rebind_fixed: str = N_("{control} cannot be rebound.")
    rebind_needed: str = N_("{action} has nothing but {control}. Rebind that first.")
    rebind_taken: str = N_("{control} was taken from {action}.")

    # The Mods screen of `ecs.mods`.
    mods: str = N_("Mods")
    mods_none: str = N_("No mods are installed.")
    mods_hint: str = N_("Mods load from the top down, and a later one wins.")
    mods_loading: str = N_("Loading the mods...")
    mods_not_stored: str = N_("Your choice of mods could not be read or saved.")
    # Translators: this and "Down" both move a mod in a list and name a direction.
    mod_up: str = N_("Up")
    mod_down: str = N_("Down")
    mod_skipped: str = N_("Skipped")
    mod_version: str = N_("Version {version}")
    mod_version_by: str = N_("Version {version}, by {author}")
    mod_why_skipped: str = N_("Skipped, because:")
    mod_errors: str = N_("Errors in its translations:")
    mod_warnings: str = N_("Warnings:")
    mod_requires: str = N_("Requires {mods}")
    mod_optional: str = N_("Works with {mods}")
    mod_conflicts: str = N_("Conflicts with {mods}")
    mod_game_version: str = N_("For game version {versions}")
    mod_must_follow: str = N_("{later} must load after {earlier}.")


def translated(words: Words) -> Words:
    """In the player's language. It is asked for by every widget, so the last answer is kept."""
    global _last
    if (messages := active()) is UNTRANSLATED:
        return words
    if _last[0] is not words or _last[1] is not messages:
        changes = {name: _translated(value) for name, value in vars(words).items()}
        _last = words, messages, replace(words, **changes)
    return _last[2]


_last = Words(), UNTRANSLATED, Words()


def _translated(value: Any) -> Any:
    if isinstance(value, str):
        return gettext(value)
    if isinstance(value, Mapping):
        return {name: gettext(text) for name, text in value.items()}
    return tuple(map(_keyboard, value))


def _keyboard(rows: tuple[str, ...]) -> tuple[str, ...]:
    own = gettext(source := " ".join(rows))
    return (own != source and tuple(own.split())) or rows


def title_of(name: str) -> str:
    """`"move_left"` as `"Move left"`."""
    return name[:1].upper() + name[1:].replace("_", " ")
