"""The music. It is all on the white keys, and each piece is in a mode of its own."""

from functools import partial

from ecs import Sound

from .arrangement import Score, beat, bed, lead

SCORES = {
    "title": Score(
        tempo=92,
        chords="A1 F1 C2 G1 A1 F1 D2 E2",
        bass="0-----------0---",
        arpeggio="0.4.7.8.9.7.4.2.",
        melody="""
            E5 - - - - - D5 E5 | A5 - - - G5 - F5 - | E5 - - - - - C5 E5 | D5 - - - - - . .
            E5 - - - - - D5 E5 | C6 - - - B5 - A5 - | F5 - - - A5 - F5 - | E5 - - - - - . .
        """,
        kick="x.........o.....",
        snare="........o.......",
        hat="..o...o...o...oo",
        bright=1700,
    ),
    "verge": Score(
        tempo=120,
        chords="A1 A1 F1 G1 A1 C2 D2 E2",
        bass="0-.0..0.0-.0..7.",
        arpeggio="0.47.4.90.47.2.4",
        melody="""
            A4 - - C5 E5 - D5 C5 | E5 - - - . . A4 B4 | C5 - - A4 F5 - E5 C5 | D5 - - - . . . .
            A4 - - C5 E5 - G5 E5 | G5 - - - E5 - C5 - | D5 - - F5 A5 - G5 F5 | E5 - - - - - . .
            . . . . . . . . | . . . . E5 - C5 - | A4 - - - - - . . | . . . . D5 - B4 -
            C5 - - - - - . . | . . . . G5 - E5 - | F5 - - - D5 - - - | B4 - - - G4 - - -
        """,
        kick="x...x...x...x...",
        snare="....x.......x..." * 3 + "....x.......x.oo",
        hat="..x...x...x...xo",
        bright=2400,
    ),
    "drift": Score(
        tempo=112,
        chords="D2 D2 G1 G1 F1 C2 A1 G1",
        bass="0--0--4-0--0-7-4",
        arpeggio="047.9.74.28.",
        melody="""
            . . A4 D5 F5 - E5 D5 | A5 - - - - - G5 F5 | G5 - - D5 B4 - - - | . . . . B4 C5 D5 -
            C5 - - F5 A5 - - - | G5 - - E5 C5 - - - | E5 - - C5 A4 - C5 - | B4 - - - - - . .
            D5 - - - - - . . | . . . . . . . . | B4 - - - D5 - - - | . . . . . . . .
            A5 - - - F5 - - - | E5 - - - G5 - - - | E5 - - - - - C5 - | D5 - - - - - . .
        """,
        kick="x.....x...x.....",
        snare="....x..o....x..." * 3 + "....x..o.o..x.xo",
        hat="x.oox.o.x.oox.o.",
        bright=2100,
    ),
    "maelstrom": Score(
        tempo=138,
        chords="A1 G1 F1 E2 A1 G1 F1 E2",
        bass=".000.000.000.070",
        arpeggio="074094074094072.",
        melody="""
            A5 - E5 A5 - E5 C6 B5 | G5 - D5 G5 - D5 B5 A5 | F5 - C5 F5 - A5 G5 F5 | E5 - - - - - - -
            A5 - E5 A5 - B5 C6 - | D6 - - B5 - - G5 - | C6 - - A5 - - F5 - | B5 - - - - - . .
            . . . . . . . . | . . . . . . . . | A4 - C5 - F5 - - - | G5 - F5 - E5 - - -
            C5 - - - - - . . | B4 - - - - - . . | A4 - - C5 - - F5 - | E5 - F5 - G5 - B5 -
        """,
        kick="x...x...x...x..o",
        snare="....x.......x..." * 3 + "....x...o.o.xoxx",
        hat="ooxoooxoooxoooxo",
        bright=3000,
    ),
    "warden": Score(
        tempo=132,
        chords="E2 E2 F2 E2 E2 E2 D2 F2",
        bass="0.00.0.00.00.1.0",
        arpeggio="0..0..4.0..0..7.",
        melody="""
            E4 - - E4 - - B4 - | C5 - B4 - G4 - - - | F4 - - F4 - - C5 - | B4 - - - - - . .
            E5 - - E5 - - B4 - | F5 - E5 - B4 - - - | D5 - - A4 - - F4 - | A4 - C5 - F5 - - -
        """,
        kick="x..x..x.x..x..x.",
        snare="....x.......x..." * 3 + "....x.....xox.xx",
        hat="x.o.x.o.x.o.x.oo",
        bright=2600,
    ),
    "sovereign": Score(
        tempo=152,
        chords="E2 F2 E2 D2 C2 B1 F1 B1",
        bass="0070007000700717",
        arpeggio="742074207420147.",
        melody="""
            B4 - E5 - G5 - B5 - | C6 - - A5 F5 - - - | B5 - G5 - E5 - G5 - | A5 - - F5 D5 - - -
            G5 - E5 - C6 - - - | B5 - F5 - D5 - F5 - | A5 - - - C6 - A5 - | B5 - - - F5 - - -
            E5 - - - - - - - | F5 - - - - - - - | G5 - - - - - - - | A5 - - - F5 - A5 -
            C6 - - - - - G5 - | D6 - - - - - B5 - | C6 - A5 - F5 - C5 - | B4 - D5 - F5 - B5 -
        """,
        kick="x..ox...x.x.x..o",
        snare="....x.......x..o" * 3 + "....x..xo.xoxoxx",
        hat="xoxoxoxoxoxoxoxo",
        bright=3400,
    ),
}


def sounds() -> list[Sound]:
    return [
        Sound(f"{name}_{part.__name__}", partial(part, score))
        for name, score in SCORES.items()
        for part in (bed, beat, lead)
    ]
