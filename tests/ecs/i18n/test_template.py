import pytest
from babel.messages.pofile import read_po

from ecs.i18n import Template, ngettext, tr

GAME = """
# Translators: a verb.
tr("Play")
_("+25% damage"), N_("Kept"), pgettext("card", "Draw"), tr(title), tr("")
ngettext("{count} life", "{count} lives", lives)
"""


@pytest.fixture
def template(tmp_path):
    for file in "game/main.py", "game/tests/test_it.py", "game/env/lib.py", "game/.git/hook.py":
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(GAME if "main" in file else "tr('Not ours')", "utf-8-sig")
    (tmp_path / "game/env/pyvenv.cfg").touch()
    (template := Template()).add_python(tmp_path / "game")
    return template


def test_it_holds_what_is_marked_with_its_place_and_its_note(template, tmp_path):
    template.save(tmp_path / "game.pot")
    with (tmp_path / "game.pot").open("rb") as file:
        _, play, *others = read_po(file)
    assert (play.id, play.locations, play.auto_comments) == (
        "Play", [("game/main.py", 3)], ["a verb."]
    )  # fmt: skip
    assert [(each.context, each.id) for each in others] == [
        (None, "+25% damage"),
        (None, "Kept"),
        ("card", "Draw"),
        (None, ("{count} life", "{count} lives")),
    ]
    assert "python-format" not in (tmp_path / "game.pot").read_text("utf-8")


def test_the_engine_has_its_words_and_the_names_of_keys():
    (template := Template()).add_engine()
    assert all(each in template for each in ("Full screen", "Skipped", "Left Shift", "{number}%"))
    assert "F1" not in template


def test_the_pseudo_language_is_longer_and_keeps_placeholders(template):
    template.pseudo_language().activate()
    assert ngettext("{count} life", "{count} lives", 7).startswith("7 ĺ")
    assert 1.35 <= len(tr("+25% damage")) / len("+25% damage") < 1.5


def test_python_that_cannot_be_read_is_named():
    with pytest.raises(ValueError, match=r"bad\.py"):
        Template().add_source("bad.py", b"tr('''")


def test_each_way_of_giving_a_text_is_found(caplog):
    lines = [
        """tr("Won" if won else "Lost"), i18n.tr(name or "Nobody"), f"{tr('Score')}: {score}" """,
        """tr(names["key"], word="word"), tr(*arguments), ngettext("One"), tr(f"Hello {name}")""",
    ]
    (template := Template()).add_source("game.py", "\r\n".join(lines).encode("utf-8-sig"))
    assert all(each in template for each in ("Won", "Lost", "Nobody", "Score"))
    assert len(template) == 4
    assert "game.py: line 2: an f-string cannot be translated" in caplog.text
