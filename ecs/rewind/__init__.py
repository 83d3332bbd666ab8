"""Going back in time, through a ring of snapshots."""

from ecs.rewind.preserved import not_rewound
from ecs.rewind.rewind import Rewind, Rewound

__all__ = ["Rewind", "Rewound", "not_rewound"]
