import pytest

from ecs.mods import load
from tests.ecs.mods import toy


@pytest.fixture(scope="session")
def game(tmp_path_factory):
    files = {
        "mod.toml": toy.manifest("toy"),
        "mod.py": "from tests.ecs.mods.toy import setup",
        "toy.toml": toy.DEFINITIONS,
        "dot.png": toy.png(),
    }
    return toy.write_files(tmp_path_factory.mktemp("toy"), files)


@pytest.fixture
def mod(tmp_path):
    """Write a mod's folder. `data` is its `data.toml`, and `lists` go in its manifest."""

    def write(mod_id, data="", files=None, *, folder=None, **lists):
        written = {"mod.toml": toy.manifest(mod_id, **lists), "data.toml": data, **(files or {})}
        return toy.write_files(tmp_path / (folder or mod_id), written)

    return write


@pytest.fixture
def loaded(game):
    """Load the toy game with these mods."""
    return lambda *paths: load(paths, base=game)
