import pytest

from bench import tables, targets
from bench.figures import Gap, beside


def cells(workload, figures):
    """Of the first row."""
    row = tables.as_markdown({workload: figures}).splitlines()[4]
    return row[2:-2].split(" | ")[1:]


def test_a_row_has_every_peer_and_is_held_to_the_best():
    figures = {"ours": 4e-4, "esper": 0.02, "microecs": Gap("not installed"), "keelpy": 0.0016}
    assert cells(targets.CHURN, figures) == [
        *("400 µs", "20.0 ms", "not installed", "1.60 ms", "not run"),
        *("4.00x faster than keelpy", "2x faster: met"),
    ]


@pytest.mark.parametrize(
    ("workload", "ours", "ratio", "target"),
    [
        (targets.CHURN, 30, "1.33x faster", "2x faster: **missed**"),
        (targets.DESPAWN, 60, "**1.50x slower**", "within 1.75x: met"),
        (targets.DESPAWN, 80, "**2.00x slower**", "within 1.75x: **missed**"),
        (targets.GET_SAME, 80, "**2.00x slower**", ""),
        (targets.MEMORY, 10, "4.00x smaller", "no larger: met"),
        (targets.MEMORY, 50, "**1.25x larger**", "no larger: **missed**"),
    ],
)
def test_a_loss_and_a_miss_are_each_in_bold(workload, ours, ratio, target):
    assert cells(workload, {"ours": ours, "esper": 40})[-2:] == [f"{ratio} than esper", target]


def test_a_loss_of_the_readmes_system_is_in_bold():
    assert "**1.50x slower**" in cells(targets.KERNEL, {targets.README: 60, "EnTT": 40})


def test_a_target_that_could_not_be_measured_is_not_met():
    row = cells(targets.EMPTY_FRAME, {"ours": 5e-5, "0.1.0": Gap("no checkout")})
    assert row[1:] == ["50.0 µs", "0.1.0", "no checkout", "", "2x faster: **not measured**"]


def test_a_step_is_held_to_a_frame():
    text = tables.as_text({targets.DOUBLE_STEP: {targets.NUMBA: 0.02}})
    assert "16.7 ms **1.20x slower** no slower: **missed**" in " ".join(text.split())


def test_a_contender_is_held_to_the_rival_that_took_turns_with_it():
    figures = {targets.NUMBA: 1, targets.NUMPY: 1}
    figures |= {beside("Group.draw", targets.NUMBA): 5, beside("Group.draw", targets.NUMPY): 7}
    rows = tables.rows_of(targets.DRAWING, {targets.SPRITES: figures})
    assert [row.figure(row.rival) for row in rows] == [5, 7]


@pytest.mark.parametrize(
    ("number", "written"), [(1.234, "1.23"), (9.999, "10.0"), (99.99, "100"), (1234.5, "1,234")]
)
def test_numbers_have_three_digits(number, written):
    assert tables.three_digits(number) == written
