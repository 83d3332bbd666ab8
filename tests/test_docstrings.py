"""The API reference is made from docstrings, so every public name needs one whose code runs."""

import importlib
import inspect
import re
import runpy
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def public_modules():
    """The modules of the engine and the application that have an `__all__`."""
    for package in "ecs", "hitstop":
        for path in sorted((ROOT / package).rglob("*.py")):
            if re.search(r"^__all__ =", path.read_text("utf-8"), re.MULTILINE):
                name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
                yield importlib.import_module(name.removesuffix(".__init__"))


def public_docstrings():
    """Those of the public modules, their classes and functions, and the classes' members."""
    for module in public_modules():
        yield module.__name__, module.__doc__
        for name in module.__all__:
            value = getattr(module, name)
            yield name, value.__doc__
            if inspect.isclass(value):
                for attribute, member in inspect.getmembers_static(value):
                    if not attribute.startswith("_"):
                        yield f"{name}.{attribute}", member.__doc__


EXAMPLES = {
    textwrap.dedent(code): name
    for name, docstring in public_docstrings()
    for code in re.findall(r"```python\n(.*?)```", docstring or "", re.DOTALL)
}


@pytest.mark.parametrize("code", EXAMPLES, ids=EXAMPLES.get)
def test_an_example_runs_on_its_own(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = tmp_path / "example.py"
    script.write_text(f"{code}\nfinished = True", encoding="utf-8")
    assert runpy.run_path(str(script))["finished"]
