"""Which script a letter is of. SDL_ttf shapes nothing until it is told."""

import unicodedata
from collections.abc import Iterator

# Python has no table of scripts, but a letter's name begins with its own. The codes are ISO 15924.
_CODES = {
    "LATIN": "Latn", "GREEK": "Grek", "CYRILLIC": "Cyrl", "ARMENIAN": "Armn", "GEORGIAN": "Geor",
    "HEBREW": "Hebr", "ARABIC": "Arab", "SYRIAC": "Syrc", "THAANA": "Thaa", "NKO": "Nkoo",
    "ADLAM": "Adlm", "ETHIOPIC": "Ethi", "DEVANAGARI": "Deva", "BENGALI": "Beng",
    "GURMUKHI": "Guru", "GUJARATI": "Gujr", "ORIYA": "Orya", "TAMIL": "Taml", "TELUGU": "Telu",
    "KANNADA": "Knda", "MALAYALAM": "Mlym", "SINHALA": "Sinh", "THAI": "Thai", "LAO": "Laoo",
    "TIBETAN": "Tibt", "MYANMAR": "Mymr", "KHMER": "Khmr", "MONGOLIAN": "Mong",
    "JAVANESE": "Java", "BALINESE": "Bali", "HANGUL": "Hang", "HIRAGANA": "Hira",
    "KATAKANA": "Kana", "CJK": "Hani",
}  # fmt: skip


def scripts(letters: list[str]) -> Iterator[str]:
    """Each letter's script. A space, a digit or a sign is of the script before it."""
    script = "Latn"
    for letter in letters:
        script = _CODES.get(unicodedata.name(letter[0], "").partition(" ")[0], script)
        yield script
