"""A griffe extension that decides what the API reference shows."""

from collections.abc import Container, Iterator

import griffe

# Users are handed these, so their constructors are not public.
HANDED_OUT = {
    *("Actions", "Audio", "Batch", "Catalog", "Component", "Content", "FlatBatch", "Handle", "Mod"),
    *("Playlist", "Replay", "Rewind", "Sandbox", "SceneTime", "Snapshot", "Tick", "Window"),
}
# Their subclasses get a constructor from their fields, as a dataclass does.
RECORDS = {"Component", "Struct", "NamedTuple"}
COLOURS = {"background", "color", "tint"}
OPERATORS = {"__call__", "__contains__", "__getitem__", "__iter__", "__len__"}


class PublicOnly(griffe.Extension):
    """Shows each exported name once, in its outermost module, with its documented members."""

    def on_package(self, *, pkg: griffe.Module, **_: object) -> None:
        shown: dict[str, griffe.Object] = {}
        for module in _modules(pkg):
            for name in map(str, module.exports or ()):
                member = module.members[name]
                is_standard = member.is_alias and member.target_path.startswith("math.")
                if is_standard or member.is_module:  # each has its own reference
                    member.public = False
                    continue
                target = member.final_target if member.is_alias else member
                member.public = target.path not in shown
                shown[target.path] = target
        for each in shown.values():
            if each.is_class:
                _inherit_from_hidden_bases(each, shown)
                _tidy_constructor(each)
                for member in [*each.members.values()]:
                    if not _is_shown(member, each):
                        each.del_member(member.name)
            elif each.is_function:
                _note_the_clock(each)

    def on_function_instance(self, *, func: griffe.Function, **_: object) -> None:
        for parameter in func.parameters:
            parameter.default = _as_written(parameter.name, parameter.default)

    def on_attribute_instance(self, *, attr: griffe.Attribute, **_: object) -> None:
        attr.value = _as_written(attr.name, attr.value)


def _modules(module: griffe.Module) -> Iterator[griffe.Module]:
    yield module
    for member in module.members.values():
        if not member.is_alias and member.is_module:
            yield from _modules(member)


def _tidy_constructor(cls: griffe.Class) -> None:
    if cls.name in HANDED_OUT:
        for each in cls, *cls.mro():
            each.members.pop("__init__", None)
        return
    if RECORDS & {str(base).rpartition(".")[2] for base in cls.bases}:
        parameters = [
            griffe.Parameter(name, annotation=each.annotation, default=each.value)
            for name, each in cls.members.items()
            if each.is_attribute and each.annotation and "property" not in each.labels
        ]
    elif "__init__" in cls.members:
        parameters = list(cls["__init__"].parameters)[1:]
    else:
        return
    public = [each for each in parameters if not each.name.startswith("_")]
    for each in public:
        if str(each.default).startswith("_"):  # private code would only mislead
            each.default = "..."
    signature = griffe.Parameters(griffe.Parameter("self"), *public)
    cls.members["__init__"] = griffe.Function("__init__", parameters=signature, parent=cls)


def _inherit_from_hidden_bases(cls: griffe.Class, shown: Container[str]) -> None:
    for base in cls.mro():
        if base.path not in shown:
            for name, member in base.members.items():
                cls.members.setdefault(name, member)


def _note_the_clock(function: griffe.Function) -> None:
    for decorator in function.decorators:
        if str(decorator.value).startswith("system("):
            function.docstring.value += f"\n\nIt is a `@{decorator.value}`."


def _as_written(name: str, default: str | griffe.Expr | None) -> str | griffe.Expr | None:
    """griffe turns every number into decimal, in which no one can read a colour."""
    return f"0x{int(default):06X}" if name in COLOURS and str(default).isdigit() else default


def _is_shown(member: griffe.Object, owner: griffe.Class) -> bool:
    if owner.name == "TimeSystem":  # only the engine calls it
        return False
    if member.name == "__init__":
        return True
    if member.name == "core" or (member.name.startswith("_") and member.name not in OPERATORS):
        return False
    return member.has_docstring or any(str(base).endswith("Enum") for base in owner.bases)
