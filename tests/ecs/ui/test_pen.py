from ecs import Canvas
from ecs.ui import Box, Pen, Theme


def test_a_line_shrinks_as_far_as_the_theme_lets_it_before_it_is_cut():
    canvas = Canvas()
    pen = Pen(canvas, Theme(size=20, smallest=12))
    for width in pen.measure("A long label", 15)[0], 40:
        pen.text(Box(0, 0, width, 30), "A long label")
    whole, cut = canvas.items()
    assert (whole.text, whole.size, cut.text[-1], cut.size) == ("A long label", 15, "…", 12)


def test_a_box_gives_a_strip_and_grows():
    box = Box(10, 20, 100, 50)
    assert (box.strip(5, 8, margin=2), box.grown(3)) == ((12, 25, 96, 8), (7, 17, 106, 56))
