import pytest

from hitstop.shell import hitstop_command, quoted


@pytest.mark.parametrize(
    ("platform", "word", "written"),
    [
        ("linux", "my mods/$a", "'my mods/$a'"),
        ("win32", r"C:\Users\Zoë\run-2.replay", r"C:\Users\Zoë\run-2.replay"),
        ("win32", r"C:\Jo's mods (old) & more", r""" "C:\Jo's mods (old) & more" """.strip()),
        ("win32", "a,b;c", '"a,b;c"'),
        ("win32", "$(calc)`", '"`$(calc)``"'),
        ("win32", 'a" & \u201db', '"a"" & `\u201db"'),
    ],
)
def test_a_word_is_quoted_for_the_platforms_shell(monkeypatch, platform, word, written):
    monkeypatch.setattr("sys.platform", platform)
    assert quoted(word) == written


def test_a_command_never_starts_with_a_quote_on_windows(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    monkeypatch.setattr("sys.executable", r"C:\My Games\a.exe")
    assert hitstop_command("replay", "a b") == r'C:\"My Games\a.exe" -m hitstop replay "a b"'
    monkeypatch.setattr("sys.frozen", True, raising=False)
    assert hitstop_command("replay") == r'C:\"My Games\a.exe" replay'
