"""Seeded random streams by name."""

import hashlib
from dataclasses import dataclass, field

import numpy as np

from ecs._util.stored_names import stored_as
from ecs.schedule.distributions import RandomStream


@stored_as("ecs.randomness.RandomStreams")
@dataclass(slots=True)
class RandomStreams:
    """A resource. Each stream depends only on the seed and its name, never on the others."""

    seed: int
    simulation: dict[str, np.random.Generator] = field(default_factory=dict)
    cosmetic: dict[str, np.random.Generator] = field(default_factory=dict, compare=False)

    def stream(self, name: str, *, cosmetic: bool) -> np.random.Generator:
        streams = self.cosmetic if cosmetic else self.simulation
        if name not in streams:
            entropy = hashlib.sha256(f"{self.seed}/{cosmetic}/{name}".encode()).digest()
            streams[name] = RandomStream(np.random.PCG64(int.from_bytes(entropy)))
        elif not isinstance(streams[name], RandomStream):  # from a save of 0.1.0
            streams[name] = RandomStream(streams[name].bit_generator)
        return streams[name]
