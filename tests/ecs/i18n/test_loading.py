import subprocess
import sys
from random import Random

import pygame
import pytest

from ecs import App, Clock, Font, Phase, Scene, system
from ecs.i18n import Language, load_languages, ngettext, number, pgettext, tr
from ecs.i18n.language import by_code
from ecs.i18n.po_file import read_po
from ecs.input import control_label
from ecs.testing import Harness
from ecs.ui import Settings
from tests.ecs.draw.test_font import SANS

POLISH = r"""# As Poedit saves it.
#, fuzzy
msgid ""
msgstr ""
"Language: pl_PL\n"
"PO-Revision-Date: yesterday\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 "
"|| n%100>14) ? 1 : 2);\n"

msgctxt "the name of your language, in that language"
msgid "English"
msgstr "Polski"

msgctxt "decimal point"
msgid "."
msgstr ","

msgctxt "thousands separator"
msgid ","
msgstr "."

msgctxt "key or button"
msgid "Space"
msgstr "Spacja"

#: game.py:3
#, python-brace-format
msgid "Score: {score:,}"
msgstr ""
"Wynik: "
"\"{score:,}\""

msgid "{count} life"
msgid_plural "{count} lives"
msgstr[0] "jedno życie"
msgstr[1] "{count} życia"
msgstr[2] "{count} żyć"

#, fuzzy
#| msgid "Plan"
msgid "Play"
msgstr "Plan"

msgid "Quit"
msgstr ""

#, fuzzy
#~ msgid "Gone"
#~ msgstr "Nie ma"

msgid "Back"
msgstr "Wróć"
"""


@pytest.fixture
def load(tmp_path, caplog):
    def write_and_load(text, name="pl.po"):
        (file := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        for language in (languages := by_code(load_languages(tmp_path))).values():
            language.activate()
        return next(iter(languages.values()), None)

    return write_and_load


def lives(count):
    return ngettext("{count} life", "{count} lives", count)


@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " \n"])
def test_a_file_reads_alike_however_it_was_saved(load, caplog, start, newline):
    assert load(start + POLISH.replace("\n", newline)).name == "Polski"
    assert tr("Score: {score:,}", score=1234.5) == 'Wynik: "1.234,5"'
    assert [lives(n) for n in (1, 22, 12)] == ["jedno życie", "22 życia", "12 żyć"]
    assert [tr(each) for each in ("Play", "Quit", "Gone", "")] == ["Play", "Quit", "Gone", ""]
    assert (control_label("key:space"), tr("Space")) == ("Spacja", "Space")
    assert tr("Back") == "Wróć"
    assert number(0.255, ".1%") == "25,5%"
    assert not caplog.text


@pytest.mark.parametrize("name", ["pt_BR.po", "PT-br.PO", "pt_BR/LC_MESSAGES/game.po"])
def test_a_code_has_one_spelling(load, name):
    assert load(POLISH, name).code == "pt_BR"


def test_a_file_that_names_no_language_says_how_to(load, caplog):
    assert load(POLISH, "Polish.po") is None
    assert "as de.po" in caplog.text


def test_a_region_takes_what_it_lacks_from_its_language(load):
    load('msgid "a"\nmsgstr "pt"\nmsgid "b"\nmsgstr "pt"', "pt.po")
    load('msgid "a"\nmsgstr "br"', "pt_BR.po")
    assert (tr("a"), tr("b")) == ("br", "pt")


@pytest.mark.parametrize(
    "wrong",
    [
        *("{scor:,}", "{score:d}", "{score.real:,}", "{score:,} {}", "{score:,", "}", "none"),
        *("{score:,} {0.__class__}", "{score:,} {score:{score.__class__}}", "{score!r:,}"),
    ],
)
def test_a_wrong_placeholder_loses_only_its_entry(load, caplog, wrong):
    load(POLISH.replace(r"\"{score:,}\"", wrong))
    assert (tr("Score: {score:,}", score=5), lives(2)) == ("Score: 5", "2 życia")
    assert "pl.po: line 28: the translation of 'Score" in caplog.text


def plural_entry(*forms):
    lines = (f'msgstr[{index}] "{form}"' for index, form in enumerate(forms))
    return "\n".join(['msgid "{count} life"', 'msgid_plural "{count} lives"', *lines])


@pytest.mark.parametrize(
    ("code", "forms", "said"),
    [
        ("ja", ["{count}a"], {0: "0a", 1: "1a", 7: "7a"}),
        ("fr", ["one", "{count}b"], {1: "one", 2: "2b", 10**6: "1000000b"}),
        ("ru", ["{count}a", "{count}b", "{count}c"], {21: "21a", 3: "3b", 11: "11c", -2: "-2b"}),
        ("ru", ["{count}a", "{count}b", "{count}c", ""], {1: "1a", 0: "0c"}),
        (
            "ar",
            ["none", "one", "two", "{count}d", "{count}e", "{count}f"],
            {0: "none", 1: "one", 2: "two", 103: "103d", 11: "11e", 100: "100f"},
        ),
    ],
)
def test_each_language_has_its_own_plurals(load, caplog, code, forms, said):
    load(plural_entry(*forms), f"{code}.po")
    assert ({count: lives(count) for count in said}, caplog.text) == (said, "")


@pytest.mark.parametrize(
    ("code", "forms", "cause"),
    [
        ("ru", ["one", "{count}b", "{count}c"], "lacks the placeholder {count} in msgstr[0]"),
        ("ja", ["lives"], "lacks the placeholder {count} in msgstr[0]"),
        ("pl", ["one", "{count}b"], "has no text in msgstr[2], which the language needs"),
        ("de", ["", "{count}b"], "has no text in msgstr[0]"),
        ("de", ["one", "{cont}b"], "has the placeholder {cont} in msgstr[1]"),
    ],
)
def test_a_plural_that_would_be_wrong_for_some_count_is_a_fault(load, caplog, code, forms, cause):
    load(plural_entry(*forms), f"{code}.po")
    assert (lives(1), lives(21)) == ("1 life", "21 lives")
    assert f"line 1: the translation of '{{count}} life' {cause}" in caplog.text


def test_the_singular_of_a_plural_also_serves_tr(load):
    load('msgid "Life"\nmsgid_plural "Lives"\nmsgstr[0] "Vie"\nmsgstr[1] "Vies"', "fr.po")
    assert (tr("Life"), ngettext("Life", "Lives", 2)) == ("Vie", "Vies")


def test_a_second_translation_of_a_text_names_the_first(load, caplog):
    load(POLISH + 'msgid "Back"\nmsgstr "Cofnij"')
    assert tr("Back") == "Wróć"
    assert "line 53: 'Back' is translated already, on line 51" in caplog.text


@pytest.mark.parametrize("gap", ["", "\t", "   ", "\u00a0"])
def test_any_space_may_follow_a_keyword(load, gap):
    load(POLISH.replace('msgstr "', f'msgstr{gap}"'))
    assert tr("Back") == "Wróć"


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ('"Polski"', '"Polski', 12),
        ('"Polski"', "“Polski”", 12),
        ('"Polski"', '"Pol"ski"', 12),
        ('msgstr "Polski"', 'msgstring "Polski"', 12),
        ('msgstr "Polski"', "", 11),
        ('msgid "Quit"', "", 45),
        ("msgstr[2]", "msgstr[x]", 37),
        ("# As Poedit saves it.", '"stray"', 1),
    ],
)
def test_broken_syntax_names_its_line(load, caplog, old, new, line):
    load(POLISH.replace(old, new))
    assert lives(2) == "2 lives"
    assert f"pl.po: line {line}: " in caplog.text


def test_no_shuffle_of_its_lines_raises():
    random, lines = Random(1), POLISH.encode().splitlines()
    for _ in range(300):
        changed = list(lines)
        changed.insert(random.randrange(len(lines)), changed.pop(random.randrange(len(lines))))
        Language("pl", messages=read_po("pl", b"\n".join(changed), lambda *_: None)).activate()
        assert "5" in tr("Score: {score:,}", score=5) + lives(5)


def test_another_encoding_is_refused_by_name(load, caplog):
    load(POLISH.encode("cp1250"))
    assert "line 35: is not UTF-8" in caplog.text


@pytest.mark.parametrize("rule", ["n / 0", "n", "import os", "(n"])
def test_a_wrong_rule_for_plurals_leaves_them_in_english(load, caplog, rule):
    load(POLISH.replace("plural=(n==1", f"plural={rule};(n==1"))
    assert (lives(2), pgettext("decimal point", ".")) == ("2 lives", ",")
    assert "line 3: Plural-Forms is wrong" in caplog.text


@pytest.mark.parametrize("rule", ["n > 999 ? 50 : n != 1", "n > 999 ? 1 / (n - n) : n != 1"])
def test_a_rule_that_fails_only_for_large_counts_does_not_raise(load, rule):
    load(POLISH.replace("plural=(n==1", f"plural={rule};(n==1"))
    assert (lives(2), lives(1000)) == ("2 życia", "1000 lives")


def test_with_no_rule_the_languages_usual_one_is_used(load):
    load(POLISH.replace("Plural-Forms", "X-Nothing"))
    assert lives(5) == "5 żyć"


def test_a_fixed_step_translates_nothing_and_each_app_has_its_own_language(load):
    app, other, scene, said = App(), App(), Scene(), {}
    for phase in Phase:
        note = system(clock=Clock.SIM, phase=phase)(lambda _, at=phase: said.update({at: lives(5)}))
        scene.add_system(note, name=phase.name)
    scene.add_system(
        system(clock=Clock.SIM, phase=Phase.UPDATE)(lambda _: other.step_once()), priority=-1
    )
    app.push(scene)
    app.language = load(POLISH)
    other.step_once()
    assert lives(5) == "5 lives"
    app.step_once()
    assert said == dict.fromkeys(Phase, "5 żyć") | {Phase.FIXED: "5 lives"}


def test_a_language_is_written_in_its_font_but_a_named_font_comes_first(load):
    load(POLISH)
    app, sans = App(), Font.load(SANS)
    plain, own = (app.canvas.measure("Wynik", font=font) for font in (None, sans))
    app.language = load(SANS.read_bytes(), "PL.TTF")
    assert app.canvas.measure("Wynik") == own != plain
    assert app.canvas.measure("Wynik", font=sans) == own
    app.language = Language("en")
    assert app.canvas.measure("Wynik") == plain


def test_a_damaged_font_is_reported_and_the_texts_stay(load, caplog):
    load(POLISH)
    assert load(b"no font", "pl.ttf").font is None
    assert ("cannot read font" in caplog.text, lives(2)) == (True, "2 życia")


def test_babel_is_imported_only_to_read_and_needs_no_locale_data(load, tmp_path, displayless_env):
    load(POLISH)
    program = """
import sys, ecs.i18n, ecs.mods
assert "babel" not in sys.modules
import babel.localedata
babel.localedata._dirname = "nowhere"
assert ecs.i18n.load_languages(sys.argv[1])[0].name == "Polski"
"""
    subprocess.run([sys.executable, "-c", program, tmp_path], check=True, env=displayless_env)


@pytest.mark.parametrize(
    ("preferred", "chosen"),
    [
        ([("pt", "BR")], "pt_BR"),
        ([("de", "AT")], "de"),
        ([("pt", None)], "pt_PT"),
        ([("ja", "JP"), ("de", None)], "de"),
        ([("en", "GB"), ("de", None)], "en"),
        ([], "en"),
    ],
)
def test_the_first_language_is_the_systems(monkeypatch, preferred, chosen):
    locales = [{"language": language, "country": country} for language, country in preferred]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: locales)
    Settings(app := App()).add_languages(map(Language, ("de", "pt_PT", "pt_BR")))
    assert app.language.code == chosen
    Harness(app)
    assert app.language.code == "en"
