import pytest

from bench import targets


@pytest.mark.parametrize(
    ("workload", "ours", "ending"),
    [
        (targets.CHURN, 0.001, "ours 1.000 esper 40.000 40.00x as fast >= 20x met"),
        (targets.CHURN, 0.004, "ours 4.000 esper 40.000 10.00x as fast >= 20x MISSED"),
        (targets.DESPAWN, 0.08, "ours 80.000 esper 40.000 2.00x the time <= 2.5x met"),
        (targets.DESPAWN, 0.12, "ours 120.000 esper 40.000 3.00x the time <= 2.5x MISSED"),
    ],
)
def test_a_row_has_both_medians_the_ratio_and_the_verdict(workload, ours, ending):
    _, row = targets.table({(workload, "ours"): ours, (workload, "esper"): 0.04})
    assert " ".join(row.split()) == f"{workload} {ending}"


def test_a_comparison_with_no_target_has_no_verdict():
    step = targets.SMALL_STEP
    _, row = targets.table({(step, "ours, numpy"): 0.002, (step, "esper"): 0.001})
    assert row.endswith("0.50x as fast")
