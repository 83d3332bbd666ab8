"""All that the kit itself says to a player."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Words:
    """The kit's own texts. To change or translate them, give a `Theme` other ones."""

    on: str = "On"
    off: str = "Off"
    ok: str = "OK"
    back: str = "Back"
    cancel: str = "Cancel"

    # The keyboard on the screen: each layer is rows of keys, and Shift goes to the next layer.
    keys: tuple[tuple[str, ...], ...] = (
        ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-"),
        ("!@#$%&*()+", "QWERTYUIOP", 'ASDFGHJKL"', "ZXCVBNM?:_"),
        ("áàâäãåæçéè", "êëíìîïñóòô", "öõøúùûüß¿¡", "/\\=<>[];^~"),
    )
    open_keyboard: str = "abc"
    shift: str = "Shift"
    space: str = "Space"
    erase: str = "Erase"
    done: str = "Done"

    # The options screen. A setting that is not named here or by its own `label` shows its name.
    options: str = "Options"
    settings: Mapping[str, str] = field(
        default_factory=lambda: {
            "master_volume": "Volume",
            "music_volume": "Music",
            "effects_volume": "Effects",
            "fullscreen": "Full screen",
            "shake": "Screen shake",
            "flashes": "Flashes",
        }
    )
    setting_hints: Mapping[str, str] = field(default_factory=dict)
    not_stored: str = "Some settings could not be read or saved."
    controls: str = "Controls"
    reset: str = "Reset"
    reset_question: str = "Reset all controls?"
    rebind_hint: str = "Choose a row, then press its new key or button."
    rebind_asking: str = "Press a key or a button for {action}. Esc or Start cancels. ({seconds})"
    rebind_fixed: str = "{control} cannot be rebound."
    rebind_needed: str = "{action} has nothing but {control}. Rebind that first."
    rebind_taken: str = "{control} was taken from {action}."

    # The Mods screen of `ecs.mods`.
    mods: str = "Mods"
    mods_none: str = "No mods are installed."
    mods_hint: str = "Mods load from the top down, and a later one wins."
    mods_not_stored: str = "Your choice of mods could not be read or saved."
    mod_up: str = "Up"
    mod_down: str = "Down"
    mod_skipped: str = "Skipped"
    mod_version: str = "Version {version}"
    mod_version_by: str = "Version {version}, by {author}"
    mod_why_skipped: str = "Skipped, because:"
    mod_warnings: str = "Warnings:"
    mod_requires: str = "Requires {mods}"
    mod_optional: str = "Works with {mods}"
    mod_conflicts: str = "Conflicts with {mods}"
    mod_game_version: str = "For game version {versions}"
    mod_must_follow: str = "{later} must load after {earlier}."


def title_of(name: str) -> str:
    """`"move_left"` as `"Move left"`."""
    return name[:1].upper() + name[1:].replace("_", " ")
