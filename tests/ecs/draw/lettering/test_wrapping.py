import pytest

from ecs.draw.lettering.wrapping import wrapped


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("", [""]),
        ("one   two ", ["one", "two "]),
        ("go 10\xa0km", ["go", "10\xa0km"]),
        ("abcde\xa0fg", ["abcd", "e\xa0fg"]),
        ("a\xa0b\xa0c\xa0d e", ["a\xa0b\xa0c\xa0d", "e"]),
        ("abc\u200bdefg", ["abc\u200b", "defg"]),
        ("今日は天気がいい", ["今日は天気", "がいい"]),
        ("今日は天気。雨", ["今日は天", "気。雨"]),
        ("今日は天「雨」", ["今日は天", "「雨」"]),
        ("a 日本語です", ["a 日本語", "です"]),
        ("안녕 하세요요", ["안녕", "하세요요"]),
        ("abcdq\u0323\u0307r", ["abcd", "q\u0323\u0307r"]),
        ("ที่นี่ที่", ["ที่", "นี่", "ที่"]),
        ("שלום abc", ["שלום", "\u200fabc"]),
    ],
    ids=ascii,
)
def test_where_lines_of_five_break(text, lines):
    assert list(wrapped(text, lambda line: len(line) <= 5)) == lines


def test_the_work_grows_with_the_text():
    def measured(words):
        asked = []
        list(wrapped("word " * words, lambda line: asked.append(line) or len(line) <= 20))
        return sum(map(len, asked))

    assert measured(2000) < 11 * measured(200)
