"""Simulation code avoids what differs between machines. This finds what ruff's banned names cannot.

A line that is safe after all, such as a sum of integers, says why in a `# portable:` comment.
"""

import ast
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SIMULATION = "components", "content", "examples", "hitstop", "systems"
SIMULATION += "ecs/input", "ecs/spatial", "ecs/stock", "ecs/time"

BANNED_METHODS = {
    **dict.fromkeys(["dot", "mean", "std", "var"], "use ecs.math.fsum"),
    **dict.fromkeys(["argpartition", "partition"], 'use argsort(kind="stable")'),
    **dict.fromkeys(["binomial", "multinomial", "poisson"], "count draws of random or choice"),
    **dict.fromkeys(["beta", "gamma", "geometric", "triangular", "vonmises"], "use uniform"),
    "default_rng": "use RandomStream",
}


def complaint(node):
    match node:
        case ast.BinOp(ast.Constant(int()), ast.Pow(), ast.Constant(int())):
            return None
        case ast.BinOp(op=ast.Pow()) | ast.AugAssign(op=ast.Pow()) | ast.Call(ast.Name("pow")):
            return "multiply, or use ecs.math.pow"
        case ast.BinOp(op=ast.MatMult()) | ast.AugAssign(op=ast.MatMult()):
            return "write out the products and sums"
        case ast.Call(ast.Name("sum"), [terms, *_]) if not counts(terms):
            return "use ecs.math.fsum"
        case ast.Call(ast.Attribute(attr="sum")):
            return "use ecs.math.fsum"
        case ast.Call(ast.Attribute(attr="argsort")) if "stable" not in ast.unparse(node):
            return 'pass kind="stable"'
        case ast.Call(ast.Attribute(attr="partition"), [ast.Constant(str())]):
            return None
        case ast.Call(ast.Attribute(attr=name)):
            return BANNED_METHODS.get(name)
        case ast.Call(ast.Name("hash")):
            return "it differs in each process"
    return None


def counts(terms):
    """Whether these are plainly integers."""
    match terms:
        case ast.GeneratorExp(ast.Compare() | ast.UnaryOp(ast.Not()) | ast.Call(ast.Name("len"))):
            return True
        case ast.Call(ast.Name("map"), [ast.Name("len"), _]):
            return True
    return False


def complaints(source):
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        if (fix := complaint(node)) and "# portable:" not in lines[node.end_lineno - 1]:
            yield f"{node.lineno}: {ast.unparse(node)}: {fix}"


def expanded(pattern):
    if not (braces := re.search(r"\{(.*?)\}", pattern)):
        return [pattern]
    return [
        each
        for choice in braces[1].split(",")
        for each in expanded(pattern.replace(braces[0], choice, 1))
    ]


def simulation_files():
    """Less those that ruff is told only draw or make sound."""
    lint = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["ruff"]["lint"]
    exempt = [key for key, rules in lint["per-file-ignores"].items() if "TID251" in rules]
    cosmetic = {file for key in exempt for each in expanded(key) for file in ROOT.glob(each)}
    return {file for folder in SIMULATION for file in (ROOT / folder).rglob("*.py")} - cosmetic


def test_simulation_code_uses_only_portable_arithmetic():
    found = [
        f"{file.relative_to(ROOT)}:{each}"
        for file in sorted(simulation_files())
        for each in complaints(file.read_text("utf-8"))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "line",
    ["x**2", "x **= y", "a @ b", "sum(xs)", "xs.sum()", "xs.argsort()", "random.poisson(2)"],
)
def test_the_check_finds_what_differs_unless_a_comment_says_why_not(line):
    assert len(list(complaints(line))) == 1
    assert not list(complaints(f"{line}  # portable: integers"))
