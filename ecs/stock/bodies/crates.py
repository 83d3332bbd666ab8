"""Moves each `Pushable` with the bodies that walk into it."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from ecs._util.arrays import Array


@contextmanager
def pushed(bodies: Array, speeds: dict[int, float]) -> Iterator[None]:
    """Around a step of these records. `speeds` has each pushable entity's `speed`."""
    pushes = list(_pushes(bodies, speeds)) if speeds else []
    for crate, axis, _, distance in pushes:
        crate[f"v{axis}"] = distance / crate["dt"]
    yield
    for crate, axis, pushers, _ in pushes:
        crate[f"v{axis}"] = 0.0
        # The contact has stopped them, and they would have to gather speed anew in each step.
        for pusher in pushers:
            if pusher[f"v{axis}"] == 0:
                pusher[f"v{axis}"] = pusher[f"moved_{axis}"] / pusher["dt"]


def _pushes(
    bodies: Array, speeds: dict[int, float]
) -> Iterator[tuple[np.void, str, list[np.void], float]]:
    """Each crate and axis that has pushers, and how far they would move it."""
    (crates,) = (np.isin(bodies["entity"], list(speeds)) & (bodies["dt"] > 0)).nonzero()
    rows = dict(zip(bodies["entity"][crates].tolist(), crates.tolist(), strict=True))
    across = np.where(bodies["vx"] * bodies["on_wall"] > 0, bodies["wall"], 0)
    down = np.where(bodies["vy"] > 0, bodies["floor"], bodies["ceiling"])
    down[(bodies["vy"] == 0) | (bodies["gravity"] != 0)] = 0  # to stand on it is not to push
    for axis, touched in ("x", across), ("y", down):
        by_crate: dict[int, list[np.void]] = {}
        for row in (np.isin(touched, list(rows)) & (bodies["dt"] > 0)).nonzero()[0]:
            by_crate.setdefault(int(touched[row]), []).append(bodies[row])
        for entity, pushers in by_crate.items():
            crate, wanted = bodies[rows[entity]], [p[f"v{axis}"] * p["dt"] for p in pushers]
            most = speeds[entity] * crate["dt"]
            yield crate, axis, pushers, min(max(*wanted, 0.0), most) + max(min(*wanted, 0.0), -most)
