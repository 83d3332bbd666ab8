import pytest
from msgspec.structs import replace

from components.look import Blast
from components.results import Tally
from components.run import Abandon, LeaveRun, Restart, Revive, Run
from components.run_look import RunLook
from components.screens import RunPhase
from ecs import Sprite
from systems.run.results import results_so_far
from tests.systems.run.rig import Flight


def settle(flight):
    flight.run(flight[RunLook].fade_time + 0.1, fps=10)


def test_the_wreck_is_hidden_and_blows_up_once_while_frozen():
    flight = Flight(picture=True, hears=[Blast])
    flight.die()
    flight.run(5, fps=10)
    assert len(flight.heard[Blast]) == len(flight[RunLook].wreck)
    assert flight[Sprite].opacity == 0
    flight.do(Revive())
    assert flight[Sprite].opacity > 0


@pytest.mark.parametrize(
    ("controls", "phase"),
    [
        (["key:enter"], RunPhase.PLAYING),
        (["pad:a"], RunPhase.PLAYING),
        (["pad:b"], RunPhase.DEAD),
        (["pad:b", "pad:a"], RunPhase.RESULTS),
        (["key:right", "key:enter"], RunPhase.RESULTS),
    ],
)
def test_the_offer_takes_an_answer_only_once_it_shows(controls, phase):
    flight = Flight(picture=True)
    flight.get_offer()
    flight.tap("key:enter")
    settle(flight)
    assert {"3 revives left", "8"} <= flight.texts().keys()
    flight.tap(*controls)
    assert flight.phase is phase


def test_the_results_show_the_real_numbers_and_take_keys_and_clicks():
    flight = Flight(picture=True, hears=[Restart, LeaveRun])
    flight[Run].kills = 4321
    flight.do(Abandon())
    flight.run(2, fps=10)
    score = str(results_so_far(flight.world).score)
    assert {"RUN ABANDONED", "Kestrel over Meridian", "4,321", score} <= flight.texts().keys()
    flight.tap("key:enter")
    button = flight.texts()["Title screen"]
    flight.app.input.move_pointer(button.x, button.y)
    flight.tap("mouse:left")
    assert (flight.heard[Restart], flight.heard[LeaveRun]) == ([Restart()], [LeaveRun()])


@pytest.mark.parametrize(
    ("damage", "text"),
    [(99_999, "99,999"), (123_456, "123k"), (999_600, "1.0M"), (250e6, "250M"), (12.3e9, "12.3B")],
)
def test_the_results_shorten_a_big_number(damage, text):
    flight = Flight(picture=True)
    flight[Tally].damage_taken = damage
    flight.do(Abandon())
    flight.run(0.1, fps=10)
    assert text in flight.texts()


def test_a_sectors_banner_comes_and_goes():
    flight = Flight(picture=True)
    settle(flight)
    assert {"THE VERGE", "Survive for 4:00"} <= flight.texts().keys()
    flight.run(flight[RunLook].banner_time, fps=10)
    assert "THE VERGE" not in flight.texts()


def test_the_results_name_the_killer_and_each_weapon_and_mark_a_recovery(monkeypatch):
    flight = Flight(picture=True)
    flight.do(Abandon())
    real = results_so_far(flight.world)
    dealt = {"weapon.pulse": 1234.0, "": 500.0, **{f"mod.gun_{n}": 10.0 for n in range(12)}}
    combat = replace(real.combat, damage_by_weapon=dealt)
    lost = replace(real, cause_of_death="enemy.orb", recovered=True, score=99, combat=combat)
    monkeypatch.setattr("systems.run.results_screen.results_so_far", lambda world: lost)
    flight.run(2, fps=10)
    texts = flight.texts()
    assert any(text.endswith("Destroyed by: Orb") for text in texts)
    assert {"99", "None", "Recovered from stuck: no medal or unlocks"} <= texts.keys()
    assert (texts["Pulse Cannon"].y, texts["Other"].y) == (texts["1,234"].y, texts["540"].y)
