import unicodedata

import pytest

from tests.ecs.mods.toy import manifest, only, values

TEXT = """\
[enemy."fée"]
extend = "enemy.orb"
health = { hull = 3.0, armour = 4 }
drops = { loot = "enemy.fée" }
label.text = '''
Żar
炎'''
"""
SAVED = {
    "plain": lambda text: text,
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "both": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "no last newline": str.rstrip,
    "decomposed accents": lambda text: text.replace("é", unicodedata.normalize("NFD", "é")),
    "3 for 3.0 and 4.0 for 4": lambda text: text.replace("3.0", "3").replace("= 4", "= 4.0"),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them_load_the_same(mod, loaded, saved):
    files = {"mod.toml": saved(manifest("fée")), "mod.py": saved("def setup(mod):\n    'é'\n")}
    content = loaded(mod("a", saved(TEXT), files))
    read = values(content, "enemy.fée")
    assert content.mods[1].id == "fée"
    assert (repr(read["health.hull"]), repr(read["health.armour"])) == ("3.0", "4")
    assert (read["drops.loot"], read["label.text"]) == ("enemy.fée", "Żar\n炎")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("\n# café".encode("cp1252"), "is not UTF-8 (at line 2); save it as UTF-8"),
        (b"\xef\xbb\xbf#\n#\n\xe9", "is not UTF-8 (at line 3); save it as UTF-8"),
        (TEXT.encode("utf-16"), "is not UTF-8 (at line 1); save it as UTF-8"),
        ("[enemy.fée]", 'needs "quotes"'),
        ("[item.x]\nsound = “ding”", "write straight quotes"),
        ("[item.x]\nprice\u00a0= 3", "write a plain space"),
        ("[item.x]\nprice = \u22123", "U+2212 MINUS SIGN is allowed only in quotes"),
        ("[item.x]\n\ufeff[item.y]", "U+FEFF ZERO WIDTH NO-BREAK SPACE is allowed only"),
        ("[item.x]\rprice = 3\r", "save it with LF or CRLF line endings"),
        ("```toml\n[item.x]\n```", "(at line 1, column 1), in '```toml'"),
        ("[item.x]\r\nprice =\r\n", "(at line 2, column 8), in 'price ='"),
        ("[item.x]\nprice = 1,5", "in 'price = 1,5'"),
        ("[item.x]\n[item.x]", "line 2"),
        ('[item."é"]\n[item."e\u0301"]', "is written twice"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(mod, loaded, data, cause):
    problem = only(loaded(mod("a", data)).errors)
    assert (problem.mod, problem.file) == ("a", "data.toml")
    assert cause in problem.cause


@pytest.mark.parametrize(
    "data",
    [
        "x = " + "[" * 33 + "]" * 33,
        "x = " + "[" * 100_000,
        "x = " + "{ x = " * 100_000,
        "x." * 100_000 + "x = 1",
        "[" + "x." * 100_000 + "x]",
    ],
    ids=["lists", "endless lists", "endless tables", "dotted key", "header"],
)
def test_deep_nesting_is_refused(mod, loaded, data):
    cause = only(loaded(mod("a", data)).errors).cause
    assert cause == "is over the limit of 32 nested tables and lists"


def test_an_unreadable_file_does_not_make_its_names_dangle_too(mod, loaded):
    user = '[enemy.pup]\nextend = "enemy.imp"\n[item.x]\nsummons = "enemy.imp"\nprice = -1'
    content = loaded(mod("a", user, {"imp.toml": "[enemy.imp"}))
    places = {(problem.file, problem.key) for problem in content.errors}
    assert places == {("imp.toml", ""), ("data.toml", "item.x.price")}
