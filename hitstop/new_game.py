"""The folder that a new game starts from: a copy of `starter`, under the game's own name."""

import keyword
import re
import unicodedata
from importlib.util import find_spec
from pathlib import Path

_STARTER = Path(__file__).with_name("starter")
# Under its real name, tools would take the template for a project inside this one.
_RENAMED = {"project.toml": "pyproject.toml"}
_PACKAGE = re.compile(r'(?:(?<=-m )|(?<=from )|(?<=import )|(?<=`)|(?<=name = "))game\b')


def write_game(folder: Path) -> str:
    """Write the game and return its package's name. Nothing is ever overwritten."""
    package = _package_name(folder.name)
    folder.mkdir(parents=True)
    for source in (path for kind in ("py", "md", "toml") for path in _STARTER.rglob(f"*.{kind}")):
        first, *rest = source.relative_to(_STARTER).parts
        target = folder.joinpath((_RENAMED | {"game": package}).get(first, first), *rest)
        text = _PACKAGE.sub(package, source.read_text("utf-8"))
        text = text.replace('"Starter"', repr(folder.name)).replace("# Starter", f"# {folder.name}")
        target.parent.mkdir(exist_ok=True)
        target.write_text(text, "utf-8")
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
