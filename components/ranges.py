"""The ranges that numbers in definitions are held to."""

from typing import Annotated, TypeAlias

from msgspec import Meta

Amount: TypeAlias = Annotated[float, Meta(ge=0)]
Positive: TypeAlias = Annotated[float, Meta(gt=0)]
Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
Color: TypeAlias = Annotated[int, Meta(ge=0, le=0xFFFFFF)]
Multiplier: TypeAlias = Annotated[float, Meta(ge=0, le=100)]
Weight: TypeAlias = Annotated[float, Meta(ge=0, le=1e9)]
Extent: TypeAlias = Annotated[float, Meta(ge=0, le=10_000)]
Distance: TypeAlias = Annotated[float, Meta(ge=0, le=100_000)]
Coordinate: TypeAlias = Annotated[float, Meta(ge=-100_000, le=100_000)]
Places: TypeAlias = Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(max_length=100)]

AN_ENEMY = Meta(pattern=r"^enemy\.", description="an [enemy.*] prefab")
AN_ENEMY_OR_BOSS = Meta(pattern=r"^(enemy|boss)\.", description="an [enemy.*] or [boss.*] prefab")
A_BODY = Meta(pattern=r"^body\.", description="a [body.*] prefab")
A_PART = Meta(pattern=r"^part\.", description="a [part.*] prefab")
