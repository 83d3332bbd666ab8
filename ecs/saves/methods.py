"""Which bound methods a save may hold. Loading one must not hand the game a library's code."""

from ecs._util.stored_names import stored_name
from ecs.saves.names import Names
from ecs.snapshots import CaptureError
from ecs.snapshots.graph import MAPPINGS, Node

_HARMLESS_OWNERS = ("asset", "processor", "list", "set", "deque", "pygame", "random", *MAPPINGS)
_NAMED_OWNERS = ("record", "subclass", "view", "named", "enum")


def check_method(method: Node, nodes: list[Node], names: Names) -> None:
    [owner] = (nodes[index] for index in method.links())
    if owner.tag in _HARMLESS_OWNERS:
        return
    kind = names.find(owner.head) if owner.tag in _NAMED_OWNERS else owner.tag
    if kind is None or (isinstance(kind, type) and names.is_of_game(kind)):
        return  # a class that is missing is reported as such
    raise CaptureError(
        f"{kind if isinstance(kind, str) else stored_name(kind)}.{method.head} is not a method "
        "of the game's own; wrap it in one"
    )
