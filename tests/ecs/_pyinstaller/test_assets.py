from pathlib import Path

import pytest

from ecs import Scene
from ecs._pyinstaller.assets import Assets
from ecs.saves import SaveFormat


def write(folder, *names, text=""):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def places(assets):
    return {place.as_posix() for place in assets.files}


def beside(folder, code):
    write(folder, "game.py", text=code)
    assets = Assets()
    assets.add_named([(folder, ".")], [folder / "game.py"])
    return assets


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("HERE / 'ship.png'", {"ship.png"}),
        ("HERE / 'art' / name", {"art/rock.png", "art/build/wall.lvl"}),
        ("HERE / f'art/{name}'", {"art/rock.png", "art/build/wall.lvl"}),
        ("f\"{HERE / 'ship.png'}\"", {"ship.png"}),
        ("HERE / f'{name}.ogg'", {"boom.ogg"}),
        ("HERE / (name + '.ogg')", {"boom.ogg"}),
        ("HERE / ('%s.ogg' % name)", {"boom.ogg"}),
        ("HERE / '{}.ogg'.format(name)", {"boom.ogg"}),
        ("HERE.glob('*.ogg')", {"boom.ogg"}),
        ("HERE / f'level{number}'", {"level1/map.txt"}),
        ("HERE / 'odd[1].txt'", {"odd[1].txt"}),
        ("print(f'{a}', f'{n}s', f'{a}.{b}', f'{a}/{b}', '*', '.', '..', '')", set()),
        ("'ship.png'", set()),
        ("HERE.glob('*.py')", set()),
    ],
)
def test_beside_a_script_only_what_the_code_names_is_bundled(tmp_path, code, expected):
    write(tmp_path, "ship.png", "holiday.png", "boom.ogg", "art/rock.png", "art/build/wall.lvl")
    write(tmp_path, "level1/map.txt", "odd[1].txt", "taxes/2020.pdf", "notes", "deploy.py")
    assert places(beside(tmp_path, code)) == expected


def test_what_a_map_or_a_bundled_mod_names_comes_too(tmp_path):
    write(tmp_path, "maps/cave.tmx", text='<tileset source="../cave.tsx"/>')
    write(tmp_path, "cave.tsx", text='<image source="cave.png"/>')
    write(tmp_path, "maps/mod.py", text="open('story.txt')")
    write(tmp_path, "maps/template.py", text="not Python $")
    write(tmp_path, "cave.png", "story.txt", "holiday.png")
    names = {place.name for place in beside(tmp_path, "HERE / 'maps'").files}
    assert names == {"cave.tmx", "cave.tsx", "cave.png", "mod.py", "template.py", "story.txt"}


PRIVATE = (
    *("secrets.toml", "client_secret.json", "credentials.json", "token.txt", "api_key.txt"),
    "service-account.json",
    *("server.pem", "id_rsa", "id_ed25519", "prod.env", "secrets/steam.txt"),
    *("slot.save", "savegame.json", "save_1.dat", "saves/one.json", "highscores.txt"),
)
CLUTTER = ".env", ".git/config", "env/pyvenv.cfg", "conda/conda-meta/x", "build/a", "dist/a"
INNOCENT = "secret_door.png", "token.png", "save.wav", "save_point.json", "secret_level.toml"


def test_secrets_saves_and_clutter_stay_out_even_when_named(tmp_path):
    write(tmp_path, *PRIVATE, *CLUTTER, *INNOCENT)
    SaveFormat("game").write(Scene(), tmp_path / "progress.bin")
    assets = beside(tmp_path, f"names = {[*PRIVATE, *CLUTTER, *INNOCENT, 'progress.bin']}")
    assert places(assets) == set(INNOCENT)
    assert {path.name for path in assets.withheld} == {
        Path(name).parts[0] for name in (*PRIVATE, "progress.bin")
    }


def test_a_package_is_bundled_whole_but_for_the_same(tmp_path):
    kept = *INNOCENT, "saves.py", "data/words.txt", "save/__init__.py"
    write(tmp_path, *PRIVATE, *CLUTTER, *kept, "__pycache__/a.pyc", "data/.hidden")
    assets = Assets()
    assets.add_package(tmp_path, "games.dodger")
    assert places(assets) == {f"games/dodger/{name}" for name in kept}


@pytest.mark.usefixtures("symlinks")
def test_a_link_is_followed_but_not_in_a_circle(tmp_path):
    write(tmp_path, "shared/rock.png", "game/game.py")
    (tmp_path / "game" / "art").symlink_to(tmp_path / "shared")
    (tmp_path / "shared" / "again").symlink_to(tmp_path / "shared")
    assert places(beside(tmp_path / "game", "HERE / 'art'")) == {"art/rock.png"}
