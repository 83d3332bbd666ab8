import json

import pytest

from components.experience import GainXp
from components.run import Abandon
from components.run_definition import RunDefinition
from ecs import App
from hitstop import Mission
from hitstop.game import new_run
from hitstop.telemetry import record


def play(stillfire, file=None, warn=print):
    app, scene = App(), new_run(stillfire, RunDefinition(seed=3), autopilot=True, picture=False)
    if file:
        record(scene, file, warn)
    app.push(scene)
    scene.send(GainXp(50))
    while scene.time.steps < 310:
        app.frame(0.1)
    scene.command(Abandon())
    app.frame(0.1)
    return scene.world.digest()


def test_a_run_is_written_from_start_to_results_and_its_digest_is_unchanged(stillfire, tmp_path):
    file = tmp_path / "runs.jsonl"
    file.write_text('{"event": "earlier"}\n')
    assert play(stillfire, file) == play(stillfire)
    earlier, start, *lines, end = map(json.loads, file.read_text("utf-8").splitlines())
    first = {line["event"]: line for line in reversed(lines)}
    assert earlier == {"event": "earlier"}
    assert (start["definition"]["seed"], start["definition"]["ship"]) == (3, "ship.kestrel")
    assert (first["sector_started"]["number"], first["phase"]["now"]) == (1, "levelup")
    assert len(first["reward_shown"]["cards"]) == 3
    assert first["reward_taken"]["card"] in first["reward_shown"]["cards"]
    assert (first["sample"]["step"] // 10, first["sample"]["level"]) == (30, 2)
    assert (end["event"], end["results"]["outcome"]) == ("results", "abandoned")


def test_a_file_that_cannot_be_written_warns_once_and_the_run_goes_on(stillfire, tmp_path):
    warnings = []
    play(stillfire, tmp_path, warnings.append)
    assert [str(tmp_path) in warning for warning in warnings] == [True]


def outcomes(file):
    lines = map(json.loads, file.read_text("utf-8").splitlines())
    return [(line["step"], line["results"]["outcome"]) for line in lines if "results" in line]


def test_simulate_records_up_to_its_last_step(hitstop, tmp_path):
    command = "simulate", "--steps", 20, "--json"
    assert hitstop(*command, "--telemetry", tmp_path / "a").stdout == hitstop(*command).stdout
    assert outcomes(tmp_path / "a") == [(20, "abandoned")]


@pytest.mark.parametrize("ending", [Mission.abandon, Mission.close])
def test_a_mission_records_its_results_once(stillfire, tmp_path, ending):
    with Mission(content=stillfire, picture=False, telemetry=str(tmp_path / "a")) as mission:
        mission.frame()
        ending(mission)
    assert outcomes(tmp_path / "a") == [(1, "abandoned")]


def test_a_mission_refuses_a_file_that_it_cannot_open(stillfire, tmp_path):
    with pytest.raises(FileNotFoundError):
        Mission(content=stillfire, telemetry=tmp_path / "no" / "such")
