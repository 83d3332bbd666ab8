"""The esper and pygame game, before and after the five lines that bring it to the engine."""

import difflib
import runpy
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import esper
import pygame
import pytest

FOLDER = Path(__file__).parents[2] / "examples" / "from_esper"
FRAME = 1 / 60


@pytest.fixture
def play(monkeypatch):
    """Runs a version's own `main` on a steady clock, and returns what each frame showed."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")

    def run(version, frames, fire):
        module, shown = SimpleNamespace(**runpy.run_path(str(FOLDER / f"{version}.py"))), []

        def flip():
            screen, [(_, score)] = pygame.display.get_surface(), esper.get_component(module.Score)
            rocks = {
                e: body.position for e, (body, _) in esper.get_components(module.Body, module.Rock)
            }
            for x, y in rocks.values():
                assert not 0 < y < 500 or screen.get_at((int(x) + 12, int(y))) == pygame.Color(
                    "tan"
                )
            assert screen.get_at((240, 590)) in (pygame.Color("skyblue"), pygame.Color("tan"))
            screen.fill("black")
            shown.append(
                SimpleNamespace(heights={e: at.y for e, at in rocks.items()}, score=score.points)
            )
            if fire and len(shown) == 1:
                pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE))
            if len(shown) == frames:
                pygame.event.post(pygame.Event(pygame.QUIT))

        monkeypatch.setattr(pygame.display, "flip", flip)
        monkeypatch.setattr(
            pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda _: 1000 * FRAME)
        )
        esper.switch_world("rocks")
        try:
            module.main()
        finally:
            esper.switch_world("default")
            esper.delete_world("rocks")
            pygame.display.quit()
            pygame.mixer.quit()
        assert len(shown) == frames
        return shown

    return run


def paces(shown):
    """How fast the rocks fell from each frame to the next, as a share of their full speed."""
    falls = (
        [after.heights[rock] - y for rock, y in before.heights.items() if rock in after.heights]
        for before, after in pairwise(shown)
    )
    return [round(max(each) / (280 * FRAME), 2) for each in falls if each]


def test_the_two_differ_by_at_most_five_lines():
    before, after = (
        (FOLDER / f"{name}.py").read_text().splitlines() for name in ("before", "after")
    )
    changes = difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    assert 0 < sum(max(j - i, m - k) for tag, i, j, k, m in changes if tag != "equal") <= 5
    assert not any("ecs" in line.split() for line in before)


def test_a_hit_stops_the_game_which_stays_visible(play):
    before, after = play("before", 60, fire=True), play("after", 60, fire=True)
    assert before[-1].score == after[-1].score == 1
    assert set(paces(before)) == {1}
    assert paces(after).count(0) in (5, 6)
    assert paces(after)[-5:] == [1] * 5


def test_a_crash_slows_the_game_which_stays_visible(play):
    before, after = play("before", 230, fire=False), play("after", 230, fire=False)
    assert set(paces(before)) == {1}
    assert paces(after).count(0.25) in (89, 90)
    assert paces(after)[-5:] == [1] * 5
