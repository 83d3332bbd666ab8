"""The folder that a new game starts from: a copy of a template, under the game's own name."""

import keyword
import re
import unicodedata
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path

_TEMPLATES = Path(__file__).with_name("templates")
# Under its real name, tools would take the template for a project inside this one.
_SHARED = {"project.toml": "pyproject.toml", "play.py": "play.py"}
_PACKAGE = re.compile(r'(?:(?<=-m )|(?<=from )|(?<=import )|(?<=`)|(?<=name = "))game\b')


class Template(StrEnum):
    STARTER = "starter"
    PLATFORMER = "platformer"


def write_game(folder: Path, template: Template = Template.STARTER) -> str:
    """Write the game and return its package's name. Nothing is ever overwritten."""
    package = _package_name(folder.name)
    folder.mkdir(parents=True)
    root = _TEMPLATES / template
    files = {_TEMPLATES / source: folder / target for source, target in _SHARED.items()}
    for source in root.rglob("*.*"):
        first, *rest = source.relative_to(root).parts
        if "__pycache__" not in rest:
            files[source] = folder.joinpath(package if first == "game" else first, *rest)
    for source, target in files.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.parent.name == "assets":
            target.write_bytes(source.read_bytes())
        else:
            text = _PACKAGE.sub(package, source.read_text("utf-8"))
            text = text.replace('"Starter"', repr(folder.name))
            target.write_text(text.replace("# Starter", f"# {folder.name}"), "utf-8")
    return package


def _package_name(name: str) -> str:
    """In ASCII, as a distribution's name must be."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    package = "_".join(re.findall(r"[a-z0-9]+", plain.lower()))
    if not package.isidentifier():
        raise ValueError(f"a game's name must begin with a letter from a to z, unlike {name!r}")
    if keyword.iskeyword(package) or package in ("tests", "play") or _is_a_module(package):
        raise ValueError(f"Python already uses the name {package!r}; choose another")
    return package


def _is_a_module(name: str) -> bool:
    """A mere folder of that name on the path does not count."""
    spec = find_spec(name)
    return spec is not None and spec.origin is not None
