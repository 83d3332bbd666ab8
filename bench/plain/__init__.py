"""Stillfire's step under load, written for plain esper, as the baseline to beat.

It uses slotted dataclasses, processors and a dict grid, and no numpy. Every number and the whole
starting state are copied from a scene of the real game, and a component that has no twin here is
an error. esper drops its query caches at any spawn or deletion, so processors share two wide
queries, spawn first and defer deletions: the list of bullets is built once a step.

What is compared is all that `hitstop stress` does for each enemy, bullet and orb:

- topping up orbs, chargers, shooters and the ship's first kind of bullet;
- noting each sprite's previous pose, and turning sprites;
- chasing and crowding, on only one step in `Thinking.every` for enemies that are far;
- lunges and slams, shooting, and the ramp and fizzle of enemy shots;
- swept hits with piercing, contact damage, movement, lifetimes and deaths;
- dropping, grading, merging and collecting experience.

What is done once for the ship or the run is left out of both sides, by `bench.fight`. The ship
follows `bench.course` and has only a hull: no autopilot, engine, heat, weapons, modules, shield or
armour. There is no terrain, and there are no events, pickups, streaks, cards or hit-stops.

Work that only the real game does:

- It runs all its other systems, which find nothing to do, and counts levels and the tally.
- It gives each entity its own time, and looks through every enemy's `Knockback`, though nothing
  here slows or shoves. With esper one would add such a component only while it is in use.
- It sends events for the picture, and caps a collider's touches at 64.

Where the results may differ:

- The top-up draws from `random.Random`, so it places other enemies and bullets at the same rates.
- An enemy with more neighbours than the limit is pushed by the first found, not by a scattered
  sample. Exact ties, as for a bullet that starts inside two enemies, may go the other way.
- A new sprite's previous pose is where it spawned, not NaN, which draws the same.
"""

from bench.plain.game import PlainGame

__all__ = ["PlainGame"]
