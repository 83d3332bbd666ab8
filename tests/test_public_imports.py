"""The game, the starter and the examples use only what any user of the engine may use."""

import ast
import importlib
import re

import pytest

from tests.test_docs import ROOT

PAGE = (ROOT / "docs/reference/api.md").read_text("utf-8")
PUBLIC_MODULES = set(re.findall(r"^\| \[`(ecs[\w.]*)`\]", PAGE, re.MULTILINE))


def is_public(path):
    module, _, name = path.rpartition(".")
    if path in PUBLIC_MODULES:
        return True
    return module in PUBLIC_MODULES and name in importlib.import_module(module).__all__


def private_uses(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(module=str(module), level=0):
                paths = [f"{module}.{alias.name}" for alias in node.names]
            case ast.Import():
                paths = [alias.name for alias in node.names]
            case ast.Attribute(attr="core"):
                yield ".core"
                continue
            case ast.Attribute(value=ast.Name("ecs")) if not node.attr.startswith("__"):
                paths = [f"ecs.{node.attr}"]
            case _:
                continue
        yield from (path for path in paths if path.startswith("ecs.") and not is_public(path))


@pytest.mark.parametrize("folder", ["components", "systems", "content", "hitstop", "examples"])
def test_no_private_name_of_the_engine_is_used(folder):
    files = sorted((ROOT / folder).rglob("*.py"))
    assert files
    uses = [(str(file), use) for file in files for use in private_uses(file.read_text("utf-8"))]
    assert uses == []


@pytest.mark.parametrize(
    "source",
    [
        "from ecs.world import World",
        "from ecs.testing import positive",
        "import ecs.schedule.commands",
        "ecs.snapshots.Snapshot",
        "tick.scene.core.events",
    ],
)
def test_a_private_use_is_noticed(source):
    assert len(list(private_uses(source))) == 1
