"""ruff's SLF rule sees only attributes, so this checks imports."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = "ecs", "components", "systems", "content", "hitstop", "examples", "_stillfire"


def private_imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                if alias.name.startswith("_") and not alias.name.endswith("__"):
                    yield f"{path.relative_to(ROOT)}:{node.lineno}: {alias.name}"


def test_no_module_imports_an_underscore_name_from_another():
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    assert paths
    assert [found for path in paths for found in private_imports(path)] == []
