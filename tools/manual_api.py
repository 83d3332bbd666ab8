"""A griffe extension that decides what the API reference shows."""

from collections.abc import Container, Iterator

import griffe

# Users are handed these, so their constructors are not public.
HANDED_OUT = {
    *("Actions", "Audio", "Catalog", "Component", "Content", "Handle", "Mod", "Playlist", "Replay"),
    *("Rewind", "Sandbox", "SceneTime", "Snapshot", "Tick", "TimeSystem", "Window"),
}
# Their subclasses get a constructor from their fields, as a dataclass does.
RECORDS = {"Component", "Struct", "NamedTuple"}
OPERATORS = {"__call__", "__contains__", "__getitem__", "__iter__", "__len__"}


class PublicOnly(griffe.Extension):
    """Shows each exported name once, in its outermost module, with its documented members."""

    def on_package(self, *, pkg: griffe.Module, **_: object) -> None:
        shown: dict[str, griffe.Object] = {}
        for module in _modules(pkg):
            for name in map(str, module.exports or ()):
                member = module.members[name]
                target = member.final_target if member.is_alias else member
                member.public = target.path not in shown
                shown[target.path] = target
        for each in shown.values():
            if each.is_class:
                _add_constructor(each)
                _inherit_from_hidden_bases(each, shown)
                for member in [*each.members.values()]:
                    if not _is_shown(member, each):
                        each.del_member(member.name)


def _modules(module: griffe.Module) -> Iterator[griffe.Module]:
    yield module
    for member in module.members.values():
        if not member.is_alias and member.is_module:
            yield from _modules(member)


def _add_constructor(cls: griffe.Class) -> None:
    if RECORDS & {str(base).rpartition(".")[2] for base in cls.bases}:
        fields = [
            griffe.Parameter(name, annotation=each.annotation, default=each.value)
            for name, each in cls.attributes.items()
            if each.annotation and "property" not in each.labels
        ]
        parameters = griffe.Parameters(griffe.Parameter("self"), *fields)
        cls.set_member("__init__", griffe.Function("__init__", parameters=parameters))


def _inherit_from_hidden_bases(cls: griffe.Class, shown: Container[str]) -> None:
    for base in cls.mro():
        if base.path not in shown:
            for name, member in base.members.items():
                cls.members.setdefault(name, member)


def _is_shown(member: griffe.Object, owner: griffe.Class) -> bool:
    if member.name == "__init__":
        return owner.name not in HANDED_OUT
    if member.name == "core" or (member.name.startswith("_") and member.name not in OPERATORS):
        return False
    return member.has_docstring or any(str(base).endswith("Enum") for base in owner.bases)
