from ecs.mods import Problem
from tests.ecs.mods.toy import only


def test_a_problem_is_one_line_that_no_terminal_acts_on():
    problem = Problem("error", "Żar", "[red]炎[/].toml", "a\x1b[2Jb", "one\ntwo\u202e")
    assert str(problem) == "error: Żar: [red]炎[/].toml: a\\x1b[2Jb: one\\ntwo\\u202e"


def test_a_long_value_is_cut_short(mod, loaded):
    assert len(only(loaded(mod("a", f'[item.x]\nprice = "{"9" * 9999}"')).errors).cause) < 150
