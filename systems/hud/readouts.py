"""How the HUD and the menus show a time, a gauge or a prefab."""

import math

from ecs import Image, Prefab, Sprite
from ecs.i18n import number


def picture_of(prefab: Prefab) -> Image | None:
    sprite = prefab.try_get(Sprite)
    return None if sprite is None else sprite.image


def format_share(value: float, maximum: float) -> str:
    """Rounded up, so that what lives never reads 0."""
    return " / ".join(number(math.ceil(each), ",") for each in (value, maximum))


def format_time(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"
