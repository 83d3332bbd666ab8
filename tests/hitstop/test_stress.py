import json

from components.combat import Bullet
from components.enemies import Enemy
from ecs import App, Clock, system
from hitstop.stress import stress_scene


def test_every_step_begins_with_the_counts_asked_for(stillfire):
    counts = set()

    @system(clock=Clock.SIM, after="top_up", before="pilot")
    def count(tick):
        counts.add((len(tick.gather(Enemy)), len(tick.gather(Bullet))))

    app, scene = App(), stress_scene(stillfire, enemies=500, bullets=2000)
    scene.add_system(count)
    app.push(scene)
    for _ in range(90):
        app.frame(1 / 60)
    assert counts == {(500, 2000)}


def test_the_report_has_hits_deaths_and_time_by_system(hitstop):
    output = hitstop("stress", "--enemies", 200, "--bullets", 600, "--steps", 40, "--json").stdout
    report = json.loads(output)
    assert report["steps"] == 40
    assert report["hits"] > report["kills"] > 0
    assert 0 < report["step_ms_median"] <= report["step_ms_p99"]
    assert {"detect_collisions", "apply_damage", "top_up"} <= report["system_ms"].keys()


def test_an_empty_field_is_a_load_too(hitstop):
    output = hitstop("stress", "--enemies", 0, "--bullets", 0, "--steps", 5).stdout
    assert "step_ms_median" in output
