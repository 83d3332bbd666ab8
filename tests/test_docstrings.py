"""The API reference is made from docstrings, so every public name needs one whose code runs."""

import ast
import importlib
import inspect
import re
import runpy
import shutil
import sys
import textwrap
from itertools import pairwise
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


def is_documented(module, name):
    """Read from the source, since a constant has no `__doc__` and a dataclass invents one."""
    if module.__name__ in sys.stdlib_module_names:
        return True
    if inspect.ismodule(value := getattr(module, name)):
        return bool(value.__doc__)
    body = ast.parse(inspect.getsource(module)).body
    for node, below in pairwise([*body, ast.Pass()]):
        match node:
            case ast.ImportFrom() if name in (alias.name for alias in node.names):
                return is_documented(importlib.import_module(node.module), name)
            case ast.FunctionDef() | ast.ClassDef() if node.name == name:
                if ast.get_docstring(node):  # an overload has none
                    return True
            case ast.Assign(targets=[ast.Name(found)]) | ast.AnnAssign(target=ast.Name(found)):
                if found == name:
                    return bool(ast.get_docstring(ast.Module([below], [])))
    return False


def test_every_public_name_has_a_docstring():
    names = [(module, name) for module in public_modules() for name in module.__all__]
    assert [name for module, name in names if not is_documented(module, name)] == []


def test_the_api_reference_lists_a_module_for_every_public_name():
    page = (ROOT / "docs/reference/api.md").read_text("utf-8")
    listed = [module for module in public_modules() if f"| [`{module.__name__}`](" in page]
    shown = {name for module in listed for name in module.__all__}
    assert [each.__name__ for each in public_modules() if set(each.__all__) - shown] == []


EXAMPLES = {
    textwrap.dedent(code): name
    for name, docstring in public_docstrings()
    for code in re.findall(r"```python\n(.*?)```", docstring or "", re.DOTALL)
}


@pytest.mark.parametrize("code", EXAMPLES, ids=EXAMPLES.get)
def test_an_example_runs_on_its_own(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "docs/assets", tmp_path, dirs_exist_ok=True)
    script = tmp_path / "example.py"
    script.write_text(f"{code}\nfinished = True", encoding="utf-8")
    assert runpy.run_path(str(script))["finished"]
