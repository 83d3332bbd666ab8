"""Stillfire's step under `hitstop stress`, written for plain esper, as the baseline to beat.

It uses slotted dataclasses, processors and a dict grid, and no numpy. Every number and the whole
starting state are copied from a scene of the real game, and a component that has no twin here is
an error. esper drops its query caches at any spawn or deletion, so processors share two wide
queries, spawn first and defer deletions: the list of bullets is built once a step.

What differs from the game:

- Levels are gained, but no cards are dealt, and there is no hit-stop. `bench.fight` takes those
  two systems out of the game as well, so that each frame is one step of the same rules.
- Nothing is here that the stress scene then never holds: homing, elites, regeneration, drains,
  a player's input and the ship's death. The game still runs those systems, on nothing.
- There is one ship and one `dt`, where the game gives each entity its own time. Colliders hit
  either the ship or enemies, and a bullet's touches are not capped at 64.
- Events that only the picture reads are not sent.
- The top-up draws from `random.Random`, so it places other enemies and bullets at the same rates.
- An enemy with more neighbours than the limit is pushed by the first found, not by a scattered
  sample. Exact ties, as for a bullet that starts inside two enemies, may go the other way.
- A new sprite's previous pose is where it spawned, not NaN, which draws the same.
"""

from bench.plain.game import PlainGame

__all__ = ["PlainGame"]
