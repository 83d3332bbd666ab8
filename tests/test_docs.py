import importlib
import re
import runpy
import shutil
from pathlib import Path

import esper
import pytest

from content.mod import STAGES
from ecs import Prefab
from hitstop import RunDefinition
from hitstop.game import load_content, new_run
from hitstop.new_mod import write_mod

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


# A tutorial's blocks are files of a game, which test_tutorial.py puts together.
SCRIPTS = [page for page in PAGES if blocks(page, "python") and "tutorial" not in page.stem]


@pytest.mark.parametrize("page", SCRIPTS, ids=name_of)
def test_the_examples_of_a_page_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    esper.switch_world("default")  # as in a new process: an earlier test may leave a world active
    shutil.copytree(ROOT / "docs/assets", tmp_path, dirs_exist_ok=True)
    script = tmp_path / "examples.py"
    script.write_text("\n".join([*blocks(page, "python"), "finished = True"]), encoding="utf-8")
    assert runpy.run_path(str(script))["finished"]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def test_what_users_copy_from_imports_only_public_names():
    models = [*PAGES, *(ROOT / "examples").rglob("*.py"), *ROOT.glob("hitstop/templates/**/*.py")]
    ours = r"^\W*from ((?:ecs|components|systems|content|hitstop)[\w.]*) import (\([^)]*|.*)"
    imported = [
        (file.name, module, name)
        for file in models
        for module, names in re.findall(ours, file.read_text("utf-8"), re.MULTILINE)
        for name in re.findall(r"\w+", names.partition("#")[0])
    ]
    assert imported
    assert [
        (file, module, name)
        for file, module, name in imported
        if name not in getattr(importlib.import_module(module), "__all__", ())
    ] == []


def test_ci_runs_the_readmes_test_command():
    lines = "".join(blocks(ROOT / "README.md", "sh")).splitlines()
    (command,) = [line for line in lines if "pytest" in line]
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()


def test_the_modding_tutorial_ends_at_the_leech_example(tmp_path):
    page, example, folder = (
        ROOT / "docs/modding/first-mod.md",
        ROOT / "examples/mods/leech",
        tmp_path / "leech",
    )
    write_mod(folder, taken_ids=set())
    (folder / "definitions.toml").write_text("".join(blocks(page, "toml")))
    (folder / "mod.py").write_text("".join(blocks(page, "python")))
    assert (folder / "definitions.toml").read_text() == (example / "leech.toml").read_text()
    assert (folder / "mod.py").read_text() == (example / "mod.py").read_text()
    assert "enemy.leech" in new_run(load_content([folder]), RunDefinition()).world.catalog(Prefab)


def test_the_modding_page_lists_the_stages_in_order():
    table = (
        (ROOT / "docs/modding/first-mod.md").read_text("utf-8").partition("| phase | stages |")[2]
    )
    listed = re.findall(r"`(\w+)`", table.partition(". `simulate`")[0])
    assert tuple(listed) == STAGES
