from io import BytesIO

import numpy as np
import pytest
import typer
from PIL import Image

from components.combat import Jolt
from components.experience import GainXp
from ecs import Canvas
from ecs.draw.software import OffScreen
from tools import film
from tools.gif import encode


def takes(count, liveliness=1.0, stop=None, cards=0, playing=True):
    return [film.Take(Canvas(), playing, cards, stop, liveliness) for _ in range(count)]


def fight(label, liveliness):
    return takes(40, liveliness) + takes(2, liveliness, (label, 0.08)) + takes(40, liveliness)


def reward():
    return takes(20, cards=3, playing=False) + takes(5, playing=False)


def test_the_liveliest_whole_moments_are_found_wherever_they_fall():
    cut_short = takes(40, 9) + takes(1, 9, ("cut short", 0.1))
    run = fight("dull", 1) + reward() + fight("lively", 5) + reward() + takes(9) + cut_short
    best = film.best_moments(iter(run + reward()))
    assert best.hit_stop[film.BEFORE].stop == ("lively", 0.08)
    assert [take.cards for take in best.reveal] == [0] * film.LEAD + [3] * 20
    assert best.reveal[0].liveliness == 5
    assert (best.still.liveliness, best.still.stop) == (9, None)


def test_real_play_has_cards_and_named_hit_stops_to_film():
    mission = film.launch(seed=1, planet=None)
    mission.scene.send(Jolt(0.08, "a test"))
    first, *rest = film.watch(mission, seconds=0.2)
    assert (first.stop, rest[-1].stop) == (("a test", 0.08), None)
    assert film.develop(OffScreen((128, 72)), first.canvas).getbbox()
    mission.scene.send(GainXp(300))
    shown = next(take for take in film.watch(mission, seconds=1) if take.cards)
    assert (shown.playing, shown.stop) == (False, None)


def test_a_run_with_nothing_to_film_says_so_and_writes_nothing(tmp_path, capsys):
    with pytest.raises(typer.Exit):
        film.film(seconds=0.2, folder=tmp_path)
    assert "no hit-stop to film" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_gif_shrinks_until_it_fits():
    noise = np.random.default_rng(0).integers(0, 256, (4, 90, 160, 3), np.uint8)
    frames = [Image.fromarray(each) for each in noise]
    data = encode(frames, 0.05, width=160, most=30_000)
    gif = Image.open(BytesIO(data))
    assert len(data) <= 30_000
    assert (gif.n_frames, gif.info["duration"]) == (4, 50)
    assert 64 <= gif.width < 160
    with pytest.raises(ValueError, match="do not fit in 100 bytes"):
        encode(frames, 0.05, width=160, most=100)
