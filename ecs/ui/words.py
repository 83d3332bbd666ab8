"""All that the kit itself says to a player."""

from dataclasses import dataclass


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
