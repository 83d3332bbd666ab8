"""What each release stored must open whole. If a test here fails, add a migration.

Loading does no arithmetic, so it is compared exactly. Playing may round differently on another
machine, so it is compared within a tolerance, and never by digest.
"""

import json
import shutil

import numpy as np
import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from components.run import Abandon
from components.weapons import SetWeaponMode
from ecs import App, ui
from ecs.saves.file import decode_document
from ecs.snapshots.graph import is_links
from ecs.snapshots.migrations import Migrations
from ecs.snapshots.records import declared_fields
from ecs.testing import Harness
from hitstop.migrations import PROFILE_MIGRATIONS, RUN_MIGRATIONS
from hitstop.profile import Profile
from hitstop.replays import load_replay, playback
from hitstop.saved_run import SavedRun
from hitstop.settings import add_settings
from tests.hitstop.shortcuts import write_run
from tests.systems.menus.player import Player
from tools.samples import SAMPLES, facts_of, release
from tools.stored_names import fields_of, stored_classes, stored_names


@pytest.fixture(params=sorted(SAMPLES.iterdir()), ids=lambda folder: folder.name)
def home(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "home")


def json_of(file):
    return json.loads(file.read_bytes())


def test_this_release_has_its_samples():
    assert (SAMPLES / release()).is_dir(), "run python -m tools.samples"


def test_the_profile_opens_whole_and_is_written_back_whole(home):
    stored = json_of(home / "profile.json")
    for migration in PROFILE_MIGRATIONS[stored.pop("version") - 1 :]:
        migration(stored)
    profile, app = Profile(home), App()
    settings = add_settings(app, profile.file)
    opened = {
        "settings": to_builtins(settings),
        "bindings": ui.Settings.of(app).keymap.chosen,
        "lessons": dict.fromkeys(profile.learnt.lessons, True),
        "runs_played": profile.runs_played,
        "challenge_unlocked": profile.challenge_unlocked,
    }
    assert [run.results.outcome for run in profile.history] == ["abandoned", "won"]
    assert_holds(json.loads(json.dumps(opened)), {key: stored[key] for key in opened})
    assert all(
        set(each) <= set(app.input.bindings[name]) for name, each in stored["bindings"].items()
    )
    for then, now in zip(stored["history"], to_builtins(profile.history), strict=True):
        since = now["results"].keys() - then["results"].keys()
        assert not any(now["results"].pop(name) for name in since)
        assert_holds(then, now)
    profile.file.change(lambda document: None)
    assert_holds(json_of(home / "profile.json"), stored)
    assert profile.notices == []


def test_the_save_loads_with_every_value_that_it_holds(home, stillfire):
    saved = SavedRun.read(home / "run.save")
    scene, missing = saved.resume(stillfire)
    assert (missing, facts_of(scene)) == ([], json_of(home / "facts.json")["save"])
    write_run(scene, home / "again.save", saved.about.token)
    assert_holds(contents(SavedRun.read(home / "again.save")), contents(saved))


def test_the_save_is_continued_from_the_title_and_plays_on(home, stillfire):
    player = Player(stillfire, home, title=True)
    player.choose("Continue", "Resume")
    steps = json_of(home / "facts.json")["save"]["steps"]
    Harness(player.app, fps=10).until(lambda: player.scene.time.steps >= steps + 12)
    assert (player.profile.notices, facts_of(player.scene)["outcome"]) == ([], "playing")


def test_no_event_waits_for_a_system_that_has_stopped_reading_its_kind(home, stillfire):
    scene, _ = SavedRun.read(home / "run.save").resume(stillfire, autopilot=True)
    events, steps = scene.core.events, scene.time.steps
    scene.send(object())
    loaded = events.sent
    Harness(scene).until(lambda: scene.time.steps >= steps + 12)
    places = (
        (kind, *each) for kind, queue in events.queues.items() for each in queue.cursors.items()
    )
    assert [(kind, reader) for kind, reader, place in places if place < loaded] == []


def test_the_replay_plays_to_its_end_and_is_the_same_run_until_the_game_changes(home, stillfire):
    replay, facts = load_replay(home / "run.replay"), json_of(home / "facts.json")["replay"]
    app = playback(replay, stillfire)
    (scene,) = app.scenes
    while not app.finished:
        app.frame(0.1)
    commands = [SetWeaponMode(0, True), SetWeaponMode(0, False), Abandon()]
    assert (replay.steps, [each for _, each in scene.command_log]) == (facts["steps"], commands)
    if replay.version > len(RUN_MIGRATIONS):
        assert facts_of(scene) == pytest.approx(facts, abs=0.01)


def test_each_name_that_a_save_could_hold_is_still_there_or_has_a_migration(home, stillfire):
    then, classes = json_of(home / "names.json"), stored_classes()
    fields = {name: each.split() for name, each in then["classes"].items()}
    definitions = then["definitions"]
    for renames in migrations_since(home):
        fields = {
            renames.get(name, name): [renames.get(f"{name}.{field}", field) for field in each]
            for name, each in fields.items()
        }
        definitions = [renames.get(name, name) for name in definitions]
    fields.pop(None, None)
    assert {*definitions} - {None, *stored_names(stillfire)["definitions"]} == set()
    assert fields.keys() - classes.keys() == set()
    for name, each in fields.items():
        assert {*each} - {None, *fields_of(classes[name])} == set(), f"gone from {name}"
        for added in {*fields_of(classes[name])} - {*each}:
            default = (declared_fields(classes[name]) or {}).get(added, "an enum's member")
            assert default, f"{name}.{added} is new, and has no default"


def migrations_since(home):
    versions = decode_document(home, (home / "run.save").read_bytes()).versions
    return Migrations(RUN_MIGRATIONS, {}).since(versions)


def contents(saved):
    """A save's state by entity and by name, so that no layout or order is compared."""
    document = saved.save._document

    def cell(column, row):
        return plain(document, [column[row]]) if is_links(column) else column[row].tolist()

    entities = {
        entity: {
            name: {field: cell(column, row) for field, column in columns.items()}
            for name, columns in block.components.items()
        }
        for block in document.tables
        for row, entity in enumerate(block.ids.tolist())
    }
    waiting = {document.nodes[event].head for _, event in document.events}
    return {
        "entities": entities,
        "resources": {name: plain(document, [each]) for name, each in document.resources.items()},
        "events": {serial: plain(document, [event]) for serial, event in document.events},
        "cursors": {name: document.cursors[name] for name in waiting},
        "parents": document.parents,
        "time": to_builtins(document.time),
        "next_id": document.next_id,
    }


def plain(document, packed):
    """With each link followed."""
    if not isinstance(packed, list):
        return packed
    node = document.nodes[packed[0]]
    if node.tag == "item":
        return [node.head, node.parts["name"]]
    if node.tag in ("array", "generator"):  # format 1 had fewer parts
        node = replace(node, parts=node.parts[: node.tag == "generator"])
    head = node.head.tolist() if isinstance(node.head, np.ndarray) else node.head
    parts = node.mapped(lambda part: plain(document, part)).parts
    return [node.tag, head, sorted(parts, key=repr) if node.tag in ("set", "frozenset") else parts]


def assert_holds(whole, part, place=""):
    """`whole` may have gained keys."""
    if isinstance(part, dict):
        assert part.keys() - whole.keys() == set(), place
        for key, each in part.items():
            assert_holds(whole[key], each, f"{place}/{key}")
    elif isinstance(part, list):
        assert len(whole) == len(part), place
        for index, each in enumerate(part):
            assert_holds(whole[index], each, f"{place}/{index}")
    else:
        assert whole == part, place
