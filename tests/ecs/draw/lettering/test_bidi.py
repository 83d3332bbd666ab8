import pytest

from ecs.draw.lettering.bidi import from_the_left, levels

# Capitals stand for Hebrew letters, and @ for an Arabic one.
_WRITTEN = {ord("A") + n: 0x5D0 + n for n in range(26)} | {ord("@"): 0x628}


@pytest.mark.parametrize(
    ("read", "shown"),
    [
        ("ab (c) 1", "ab (c) 1"),
        ("AB CD!", "!DC BA"),
        ("go AB CD now.", "go DC BA now."),
        ("AB one two CD", "DC one two BA"),
        ("AB 1,250.5 CD", "DC 1,250.5 BA"),
        ("AB 25% CD", "DC 25% BA"),
        ("@@ 25% @", "@ %25 @@"),
        ("go AB 12 CD", "go DC 12 BA"),
        ("AB 1 2", "2 1 BA"),
        ("AB one (two) CD", "DC one (two) BA"),
        ("go AB (CD) now", "go )DC( BA now"),  # brackets are mirrored as they are drawn
        ("\u200fone AB", "BA one\u200f"),
    ],
)
def test_the_order_on_the_screen(read, shown):
    found = levels(list(read.translate(_WRITTEN)))
    assert "".join(from_the_left(list(zip(found, read, strict=True)))) == shown
