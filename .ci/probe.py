"""Runs inside a frozen game, and uses what the starter does not. See `test_shipped.py`."""

import inspect
import linecache
import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from ecs import App, Clock, Image, Phase, Scene, Sound, Tick, system
from ecs.mods import load

HERE = Path(__file__).parent
SHIP = Image.load("ship", HERE / "ship.png")
TONE = Sound.load("tone", HERE.parent / "sounds" / "tone.ogg")


@system(clock=Clock.RAW, phase=Phase.RENDER)
def show(tick: Tick) -> None:
    tick.canvas.text("Hello", 0, 0)
    tick.audio.play(TONE, clock=Clock.RAW)
    heard = Path(os.environ["SDL_DISKAUDIOFILE"])
    if heard.exists() and np.fromfile(heard, np.uint8).any():
        heard.unlink()
        tick.app.quit()


def main() -> None:
    for renderer in "software", "gpu":
        app = App()
        app.push(scene := Scene())
        scene.add_system(show)
        app.run(renderer=renderer)
    assert "all is well" in inspect.getsource(main)
    Path(file := main.__code__.co_filename).parent.mkdir(exist_ok=True)
    Path(file).write_text("another program, in the working folder")
    linecache.clearcache()
    assert linecache.getlines(file)[0].startswith('"""Runs inside')
    content = load([Path(sys.argv[1])])
    assert (len(content.mods), content.problems) == (1, [])
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(abs, -3).result() == 3
    print("all is well")


if __name__ == "__main__":
    main()
