"""The workloads' titles, and what we aim for in each. Targets are reported, never asserted."""

from dataclasses import dataclass

from bench.contenders import ENTT, ESPER, OURS

MOVE = "move 100,000"
SMALL_MOVE = "move 1,000"
ARCHETYPES = "one component over 26 archetypes of 1,000"
CHURN = "churn: 20,000 live, 200 out, 200 in, move"
SPAWN = "spawn 100,000"
DESPAWN = "despawn 100,000"
ADD_REMOVE = "add and remove a component on 10,000"
GET = "get and change a field, in random order"
GET_SAME = "get and change a field, of one entity"
MEMORY = "bytes an entity"

SEEN_SPAWN = "spawn 100,000, then esper's first query"
SEEN_DESPAWN = "despawn 100,000 that esper has seen"
SEEN_MEMORY = "bytes an entity that esper has seen"
FIRST_GET = "first get of each of 100,000"
SINGLE_SPAWN = "spawn 10,000, a call each"
SINGLE_ADD_REMOVE = "add and remove on 10,000, a call each"
EACH = "move 10,000 with each, over Components"
EACH_DATACLASS = "move 10,000 with each, over dataclasses"
ESPERS_SPAWN = "esper's create_entity, 10,000 times"
ESPERS_ADD_REMOVE = "esper's add and remove on 10,000"
ESPERS_DESPAWN = "esper's delete_entity, 10,000 times"

NUMPY_MOVE = "move 100,000, no numba"
SMALL_NUMPY_MOVE = "move 1,000, no numba"
FEW_CHASERS, CHASERS, MANY_CHASERS = "30 chasers", "1,000 chasers", "100,000 chasers"

EMPTY_FRAME = "a frame with no systems"
KERNEL = "move 100,000 in 64 bits"
BENT_MOVE = "move 100,000 in bent time"
BIG_STEP = "step, 10,000 enemies and 40,000 bullets"
DOUBLE_STEP = "step, 20,000 enemies and 80,000 bullets"
SMALL_STEP = "step, 200 enemies and 300 bullets"
WHOLE_RUN = "a step of a simulated run"
STEADINESS = "10,000 steps of stress"
MOVE_GROWTH = "move"
MOVERS_MEMORY_GROWTH = "memory of movers"
STEP_GROWTH = "step"
FIGHT_MEMORY_GROWTH = "memory of a fight"
EFFECTS_GROWTH = "start, read and end entity effects"
QUERIES_GROWTH = "queries between spawns"
CHAIN_GROWTH = "zone over a chain of children"
ESPER_GROWTH = "frames of esper's calls alone"
GARBAGE_GROWTH = "memory of frames that leave cycles"
BODIES = "1,000 bodies on a map"
TILE_MAP = "draw a tile map"
SPRITES = "draw 20,000 sprites"
GPU_SPRITES = "draw 20,000 sprites on the GPU"
PICTURE = "play and draw a frame"
FULL_HD = "play and draw at 1080p"
TERRAIN_STEP = "step of a run"
REWIND = "steps for a snapshot, 2,000 + 300"
LOADING = "load the definitions"
STARTER_START = "first frame of the starter"
TITLE_START = "first frame of Stillfire's title"
SWITCH = "longest frame of the starter"

IN_BYTES = frozenset(
    {MEMORY, SEEN_MEMORY, MOVERS_MEMORY_GROWTH, FIGHT_MEMORY_GROWTH, GARBAGE_GROWTH}
)

NUMBA, NUMPY = "ours, numba", "ours, numpy"
COLD = "ours, numba, cold cache"
FIRST_START, LATER_START, SWITCHED_OFF = "nothing compiled", "kernels cached", "HITSTOP_NUMBA=0"
SWITCHED_ON = "after the switch"
EVERYDAY = "ours, column arithmetic"
COMPILED, NOT_COMPILED = "ours, compiled", "ours, not compiled"
README, STOCK = "the README's system, whole frame", "stock system, whole frame"
RELEASE = "0.1.0"
ARCADE, ARCADE_RUST = "Arcade", "Arcade, Rust"
WHOLE_FRAME = "ours, whole frame"
MOVERS, TEN_TIMES_THE_MOVERS = "100,000", "1,000,000"
CALLS, TEN_TIMES_THE_CALLS = "1,000", "10,000"
FIGHT, TEN_TIMES_THE_FIGHT = "1,000 + 4,000", "10,000 + 40,000"

# Two rivals that are not contenders: the peer with the least figure, and a fixed allowance.
BEST_PEER = "the best peer"
FRAME, FRAME_SECONDS = "a frame at 60 Hz", 1 / 60


@dataclass(frozen=True, slots=True)
class Comparison:
    """`ours` aims to be `faster` times as fast as `rival`, or to cost `within` times as much."""

    workload: str
    ours: str
    rival: str
    faster: float | None = None
    within: float | None = None

    def is_met(self, ours: float, rival: float) -> bool | None:
        """`None` where there is no target."""
        if self.faster:
            return ours * self.faster <= rival
        return ours <= rival * self.within if self.within else None


BESIDE_PEERS = (
    Comparison(MOVE, OURS, BEST_PEER, within=1.1),
    Comparison(SMALL_MOVE, OURS, BEST_PEER, within=1),
    Comparison(ARCHETYPES, OURS, BEST_PEER, within=1),
    Comparison(CHURN, OURS, BEST_PEER, faster=2),
    Comparison(SPAWN, OURS, BEST_PEER, faster=2),
    Comparison(DESPAWN, OURS, ESPER, within=1.75),
    Comparison(ADD_REMOVE, OURS, ESPER, faster=5),
    Comparison(GET, OURS, ESPER, within=1.5),
    Comparison(GET_SAME, OURS, ESPER),
    Comparison(MEMORY, OURS, ESPER, within=1),
)

WITH_NUMPY_ALONE = tuple(
    Comparison(each, OURS, BEST_PEER) for each in (NUMPY_MOVE, SMALL_NUMPY_MOVE)
)

FOR_ONE_ENTITY = (
    Comparison(FEW_CHASERS, COMPILED, ESPER, within=1),
    Comparison(CHASERS, COMPILED, ESPER, faster=25),
    Comparison(MANY_CHASERS, COMPILED, ESPER, faster=40),
    Comparison(FEW_CHASERS, NOT_COMPILED, ESPER),
    Comparison(CHASERS, NOT_COMPILED, ESPER, within=2),
    Comparison(MANY_CHASERS, NOT_COMPILED, ESPER, within=2),
)

ONE_OBJECT_AT_A_TIME = (
    Comparison(EACH, OURS, ESPER, within=8),
    Comparison(EACH_DATACLASS, OURS, ESPER, within=1.5),
    Comparison(SINGLE_SPAWN, OURS, ESPER, within=4),
    Comparison(SINGLE_ADD_REMOVE, OURS, ESPER, within=4),
    *(
        Comparison(each, OURS, ESPER, within=3)
        for each in (ESPERS_SPAWN, ESPERS_ADD_REMOVE, ESPERS_DESPAWN)
    ),
    *(Comparison(each, OURS, ESPER) for each in (SEEN_SPAWN, SEEN_DESPAWN, SEEN_MEMORY, FIRST_GET)),
)

BESIDE_NATIVE_CODE = (
    *(Comparison(each, OURS, ENTT) for each in (MOVE, SPAWN, DESPAWN, ADD_REMOVE)),
    Comparison(KERNEL, README, ENTT),
)

THE_GAME = (
    Comparison(SMALL_STEP, NUMBA, ESPER, faster=3),
    Comparison(SMALL_STEP, NUMPY, ESPER, within=1),
    Comparison(BIG_STEP, NUMBA, ESPER, faster=60),
    Comparison(BIG_STEP, NUMPY, ESPER, faster=12),
    Comparison(DOUBLE_STEP, NUMBA, FRAME, within=1),
    Comparison(WHOLE_RUN, OURS, RELEASE, faster=3),
    Comparison(STEADINESS, "p99", "median", within=2),
    Comparison(TERRAIN_STEP, "terrain", "open space", within=1.15),
    Comparison(REWIND, "recording", "not recording", within=1.15),
)

MOTION = (
    Comparison(EMPTY_FRAME, OURS, RELEASE, faster=2),
    Comparison(KERNEL, README, ESPER),
    Comparison(KERNEL, STOCK, ESPER),
    Comparison(MOVE, EVERYDAY, "numpy", within=1.25),
    Comparison(MOVE, WHOLE_FRAME, "numpy", within=1.25),
    Comparison(MOVE, WHOLE_FRAME, ESPER, faster=100),
    Comparison(BENT_MOVE, NUMBA, "esper, plain", faster=20),
    Comparison(BENT_MOVE, NUMPY, "esper, plain"),
    Comparison(BODIES, NUMBA, ARCADE_RUST, faster=10),
    Comparison(BODIES, NUMBA, ARCADE, faster=10),
    Comparison(BODIES, NUMPY, ARCADE),
)

GROWTH = (
    Comparison(STEP_GROWTH, TEN_TIMES_THE_FIGHT, FIGHT, within=12),
    Comparison(FIGHT_MEMORY_GROWTH, TEN_TIMES_THE_FIGHT, FIGHT, within=12),
    Comparison(MOVE_GROWTH, TEN_TIMES_THE_MOVERS, MOVERS, within=12),
    Comparison(MOVERS_MEMORY_GROWTH, TEN_TIMES_THE_MOVERS, MOVERS, within=12),
    *(
        Comparison(workload, TEN_TIMES_THE_CALLS, CALLS, within=12)
        for workload in (EFFECTS_GROWTH, QUERIES_GROWTH, CHAIN_GROWTH, ESPER_GROWTH)
    ),
    Comparison(GARBAGE_GROWTH, TEN_TIMES_THE_CALLS, CALLS, within=1.5),
    Comparison(LOADING, "10 times", "1 time", within=11),
    Comparison(LOADING, "100 times", "10 times", within=11),
)

DRAWING = (
    Comparison(SPRITES, NUMBA, "Group.draw", faster=4),
    Comparison(SPRITES, NUMPY, "Group.draw", faster=1.3),
    Comparison(GPU_SPRITES, NUMBA, "Group.draw", faster=20),
    Comparison(GPU_SPRITES, COLD, "Group.draw", faster=20),
    Comparison(GPU_SPRITES, NUMPY, "Group.draw"),
    Comparison(TILE_MAP, "2,000 x 2,000", "200 x 200", within=1.5),
    Comparison(PICTURE, "720p", "720p, no glow", within=1.5),
    Comparison(PICTURE, "1080p", "1080p, no glow", within=1.5),
    Comparison(FULL_HD, OURS, RELEASE, faster=1.4),
    Comparison(PICTURE, "720p", FRAME),
    Comparison(PICTURE, "1080p", FRAME),
)

STARTING = (
    *(
        Comparison(workload, start, SWITCHED_OFF, within=1.5)
        for workload in (STARTER_START, TITLE_START)
        for start in (FIRST_START, LATER_START)
    ),
    Comparison(SWITCH, FIRST_START, SWITCHED_ON),
    Comparison(SWITCH, LATER_START, SWITCHED_ON),
)

SECTIONS = {
    "Beside the peers": BESIDE_PEERS,
    "With numpy alone": WITH_NUMPY_ALONE,
    "Beside native code": BESIDE_NATIVE_CODE,
    "Systems for one entity": FOR_ONE_ENTITY,
    "One object at a time": ONE_OBJECT_AT_A_TIME,
    "The game": THE_GAME,
    "Motion": MOTION,
    "Ten times as much": GROWTH,
    "Drawing": DRAWING,
    "Starting": STARTING,
}
