"""Writes docs/reference/api.md from the source's docstrings: `python -m tools.reference`.

It reads syntax trees and imports nothing, so the page is the same under any Python or numpy.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/reference/api.md"
PACKAGES = "ecs", "hitstop"
# Users are handed these, so their constructors are not public.
HANDED_OUT = {
    *("Actions", "Audio", "Catalog", "Component", "Content", "Handle", "Mod", "Playlist", "Replay"),
    *("Rewind", "Sandbox", "SceneTime", "Snapshot", "Tick", "Window"),
}
# Only the engine calls these.
NAME_ONLY = {"TimeSystem"}
OPERATORS = {"__call__", "__contains__", "__getitem__", "__iter__", "__len__"}
_HEX = "HEX_"
INTRODUCTION = """\
# API reference

Every public name of the engine and the application, under the shortest module that it can be
imported from. Their other names may change, and [Stillfire's own](../modding/game-api.md) have a
page.
`python -m tools.reference` writes this one from the docstrings.
"""


@dataclass(frozen=True)
class Definition:
    module: str
    name: str
    node: ast.stmt
    doc: str


def page() -> str:
    sections = public_names()
    index = [
        f"- [`{module}`](#{module.replace('.', '')}): {', '.join(each.name for each in names)}"
        for module, names in sections.items()
    ]
    parts = [INTRODUCTION.rstrip(), "\n".join(index)]
    for module, names in sections.items():
        parts += [f"## {module}", ast.get_docstring(_tree(module)) or ""]
        for definition in names:
            parts += _entry(definition)
    return "\n\n".join(filter(None, parts)).replace(_HEX, "0x") + "\n"


def public_names() -> dict[str, list[Definition]]:
    """By module, what its `__all__` lists and no shorter module's does."""
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    dotted = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths)
    sections, seen = {}, set()
    for module in sorted(name.removesuffix(".__init__") for name in dotted):
        listed = _definitions(_tree(module).body, module).get("__all__")
        names = ast.literal_eval(listed.node.value) if listed else []  # type: ignore[attr-defined]
        found = [_resolve(module, name) for name in sorted(names, key=str.lower)]
        if fresh := [each for each in found if each.node not in seen]:
            sections[module] = fresh
            seen.update(each.node for each in fresh)
    return sections


def members(owner: Definition) -> list[Definition]:
    """A class's public methods and properties, with those of its private bases."""
    if not isinstance(owner.node, ast.ClassDef) or owner.name in NAME_ONLY:
        return []
    found = {}
    for base in owner.node.bases:
        if isinstance(base, ast.Name) and base.id.startswith("_"):
            found |= {each.name: each for each in members(_resolve(owner.module, base.id))}
    found |= _definitions(owner.node.body, owner.module)
    functions = (each for each in found.values() if isinstance(each.node, ast.FunctionDef))
    return [each for each in functions if _is_public(each)]


def _is_public(member: Definition) -> bool:
    return not member.name.startswith("_") or (member.name in OPERATORS and bool(member.doc))


def _entry(definition: Definition) -> Iterator[str]:
    node = definition.node
    yield f"### {definition.name}"
    if definition.name in NAME_ONLY:
        yield definition.doc
        return
    if isinstance(node, ast.ClassDef):
        yield _class_heading(node)
    elif isinstance(node, ast.FunctionDef):
        decorators = [ast.unparse(each) for each in node.decorator_list]
        as_system = [f"`@{each}`" for each in decorators if each.startswith("system(")]
        yield as_system[0] if as_system else f"`{_signature(node)}`"
    for paragraph in definition.doc.split("\n\n"):
        yield f"```pycon\n{paragraph}\n```" if paragraph.startswith(">>>") else paragraph
    if isinstance(node, ast.ClassDef) and (attributes := _attributes(node)):
        yield f"Attributes: {', '.join(f'`{name}`' for name in attributes)}."
    yield "\n".join(
        f"- `{_signature(each.node)}`  \n  {' '.join(each.doc.split())}"  # type: ignore[arg-type]
        for each in members(definition)
    )


def _class_heading(node: ast.ClassDef) -> str:
    """How to make one, and what it is derived from."""
    bases = [ast.unparse(base) for base in node.bases]
    decorators = [ast.unparse(each) for each in node.decorator_list]
    fields = _fields(node)
    if node.name in HANDED_OUT:
        call = ""
    elif constructor := _constructor(node):
        call = f"`{node.name}({_parameters(constructor)})`"
    elif re.search("dataclass|Component|Struct|NamedTuple", " ".join(bases + decorators)):
        call = f"`{node.name}({', '.join(fields)})`"
    else:
        call = ", ".join(f"`{field}`" for field in fields)
    kinds = [f"`{base}`" for base in bases if not base.startswith(("_", "Generic"))]
    return "  \n".join(filter(None, [call, kinds and f"Derived from {', '.join(kinds)}."]))


def _fields(node: ast.ClassDef) -> list[str]:
    assigned = [
        ast.unparse(each) for each in node.body if type(each) in (ast.Assign, ast.AnnAssign)
    ]
    given = [text.replace("_: KW_ONLY", "*") for text in assigned if "init=False" not in text]
    # A default that is worked out by private code would only mislead.
    hidden = r" = (field|_\w+)\(.*"
    return [re.sub(hidden, " = ...", text) for text in given if not text.startswith("_")]


def _constructor(node: ast.ClassDef) -> ast.FunctionDef | None:
    functions = (each for each in node.body if isinstance(each, ast.FunctionDef))
    return next((each for each in functions if each.name == "__init__"), None)


def _attributes(node: ast.ClassDef) -> list[str]:
    """The public ones that the constructor assigns, or that would be its arguments."""
    fields = [text.partition(":")[0] for text in _fields(node) if node.name in HANDED_OUT]
    targets = fields + [
        each.attr
        for each in ast.walk(_constructor(node) or ast.Pass())
        if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store)
        if ast.unparse(each.value) == "self" and not each.attr.startswith("_")
    ]
    return list(dict.fromkeys(targets))


def _signature(node: ast.FunctionDef) -> str:
    returns = ast.unparse(node.returns).strip("'") if node.returns else "None"
    if any(ast.unparse(each).endswith("property") for each in node.decorator_list):
        return f"{node.name}: {returns}"
    return f"{node.name}({_parameters(node)})" + ("" if returns == "None" else f" -> {returns}")


def _parameters(node: ast.FunctionDef) -> str:
    text = ast.unparse(node.args).replace("=", " = ")
    return text.partition(", ")[2] if text.startswith(("self", "cls")) else text


def _resolve(module: str, name: str) -> Definition:
    body = _tree(module).body
    for node in body:
        if isinstance(node, ast.ImportFrom) and name in (alias.name for alias in node.names):
            return _resolve(str(node.module), name)
    return _definitions(body, module)[name]


def _definitions(body: list[ast.stmt], module: str) -> dict[str, Definition]:
    """Overloads give way to the function itself. A constant's docstring is the string below it."""
    found = {}
    for node, following in zip(body, [*body[1:], None], strict=False):
        match node, following:
            case ast.FunctionDef(decorator_list=[ast.Attribute(attr="setter")]), _:
                continue
            case (ast.FunctionDef(name=name) | ast.ClassDef(name=name)) as documented, _:
                found[name] = Definition(module, name, node, ast.get_docstring(documented) or "")
            case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)), _:
                below = ast.get_docstring(ast.Module([following or ast.Pass()], []))
                found[name] = Definition(module, name, node, below or "")
    return found


@cache
def _tree(module: str) -> ast.Module:
    path = ROOT.joinpath(*module.split("."))
    path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    # As a name, a colour keeps the hexadecimal that it was written in.
    return ast.parse(re.sub(r"\b0x", _HEX, path.read_text("utf-8")))


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
