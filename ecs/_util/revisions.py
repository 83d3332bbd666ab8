"""Item names that end with a hash of their contents, as those of a sprite sheet's clips do.

The hash tells apart two files of one name. Digests ignore it, and a save takes another revision
if its own has gone, so retouching a picture breaks no save or replay.
"""

import re

_LENGTH = 12
_REVISION = re.compile(rf" @[0-9a-f]{{{_LENGTH}}}\Z")


def with_revision(name: str, hex_digest: str) -> str:
    return f"{name} @{hex_digest[:_LENGTH]}"


def without_revision(name: str) -> str:
    return _REVISION.sub("", name) if has_revision(name) else name


def has_revision(name: object) -> bool:
    return isinstance(name, str) and bool(_REVISION.search(name))
