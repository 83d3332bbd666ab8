"""How the HUD and the menus show a time or a prefab."""

from ecs import Image, Prefab, Sprite


def picture_of(prefab: Prefab) -> Image | None:
    sprite = prefab.try_get(Sprite)
    return None if sprite is None else sprite.image


def format_time(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"
