import platform
import re
from functools import partial
from xml.etree import ElementTree

import pytest

from bench import __main__ as command
from bench import chart, publish, tables, targets
from bench.figures import Gap

RESULTS = {
    targets.CHURN: {"ours": 1.0, "esper": 100.0, "microecs": Gap("not installed"), "keelpy": 10.0},
    targets.SMALL_MOVE: {"ours": 1.0, "tcod-ecs": 0.1},
}


@pytest.fixture
def page(tmp_path):
    page = tmp_path / "speed.md"
    page.write_text(f"before\n{publish.BEGIN}\nstale\n{publish.END}\nafter\n", "utf-8")
    return page


@pytest.fixture
def asked(monkeypatch, page):
    """Points the command at `page` and at two instant workloads, and lists what it asks of them."""
    asked = []

    def measure(title, quick):
        asked.append((title, quick))
        return RESULTS[title]

    titles = {"churn": targets.CHURN, "move-small": targets.SMALL_MOVE}
    workloads = {name: (title, partial(measure, title)) for name, title in titles.items()}
    monkeypatch.setattr(command, "WORKLOADS", workloads)
    monkeypatch.setattr(publish, "publish", partial(publish.publish, page=page))
    return asked


def test_publishing_replaces_only_what_is_between_the_markers(page):
    publish.publish(RESULTS, page)
    once = page.read_text("utf-8")
    publish.publish(RESULTS, page)

    assert page.read_text("utf-8") == once
    assert publish.around_markers(page) == ("before\n", "\nafter\n")
    assert "stale" not in once
    for expected in "10.0x faster than keelpy", "(speed.svg)", platform.python_version():
        assert expected in once
    assert page.with_suffix(".svg").read_text("utf-8") == chart.as_svg(RESULTS)


@pytest.mark.parametrize("text", ["", publish.BEGIN, publish.END + publish.BEGIN])
def test_a_page_without_its_markers_is_left_alone(page, text):
    page.write_text(text, "utf-8")
    with pytest.raises(ValueError, match="needs"):
        publish.publish(RESULTS, page)
    assert page.read_text("utf-8") == text


def test_the_real_page_has_its_markers():
    assert all(publish.around_markers())


def test_the_chart_is_logarithmic_and_shows_losses_left_of_ours():
    svg = ElementTree.fromstring(chart.as_svg(RESULTS))
    words = {each.text: each for each in svg if each.text}
    ours = float(words["ours"].get("x"))
    marks = {peer: svg.findall(f"*[@class='{peer}']")[1:] for peer in chart.MARKS}  # past the key
    offsets = {
        peer: float(re.match(r"M([\d.]+)", mark.get("d"))[1]) - ours
        for peer in marks
        for mark in marks[peer]
    }

    decade = offsets["keelpy"]
    assert decade > 0
    assert offsets == pytest.approx({"tcod-ecs": -decade, "keelpy": decade, "esper": 2 * decade})
    assert words[targets.SMALL_MOVE].get("fill") == chart.LOSS != words[targets.CHURN].get("fill")
    assert {"met", "missed"} <= words.keys()


def test_the_bare_command_runs_everything_and_publishes_even_a_miss(asked, page):
    command.main([])
    assert asked == [(targets.CHURN, False), (targets.SMALL_MOVE, False)]
    assert "**missed**" in page.read_text("utf-8")


def test_named_workloads_are_printed_and_not_published(asked, page, capsys):
    command.main(["ch*", "churn"])
    assert asked == [(targets.CHURN, False)]
    assert "microecs: not installed" in capsys.readouterr().out
    assert "stale" in page.read_text("utf-8")


def test_some_rows_can_be_published_and_leave_the_others_as_they_are(page):
    def growth(seconds):
        return {targets.CALLS: 1.0, targets.TEN_TIMES_THE_CALLS: seconds}

    old, new = {targets.ESPER_GROWTH: growth(50.0)}, {targets.EFFECTS_GROWTH: growth(9.0)}
    publish.publish(RESULTS | old | {targets.EFFECTS_GROWTH: growth(99.0)}, page)
    new |= {targets.CHAIN_GROWTH: growth(8.0), targets.STEADINESS: {"p99": 2.0, "median": 1.0}}
    publish.publish_rows(new, page)
    text = page.read_text("utf-8")
    assert f"{tables.as_markdown(RESULTS | old | new)}\n\n{publish.END}\nafter\n" in text
    assert f"from a later run: {targets.EFFECTS_GROWTH};" in text
    assert "(speed.svg)" in text


def test_a_row_of_the_chart_is_not_published_alone(asked, capsys):
    with pytest.raises(SystemExit):
        command.main(["churn", "--publish"])
    assert "only a whole run" in capsys.readouterr().err
    assert asked == []


def test_a_check_shows_and_publishes_no_figures(asked, page, capsys):
    command.main(["--check"])
    assert asked == [(targets.CHURN, True), (targets.SMALL_MOVE, True)]
    assert "faster" not in capsys.readouterr().out
    assert "stale" in page.read_text("utf-8")


def test_an_unknown_workload_is_refused_before_any_is_run(asked, capsys):
    with pytest.raises(SystemExit):
        command.main(["churn", "chrun"])
    assert "nothing is called chrun; workloads: churn, move-small" in capsys.readouterr().err
    assert asked == []
