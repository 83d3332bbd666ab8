"""Ranges of versions, written as pip writes them. `packaging` is imported only for a range."""

from ecs.mods.problems import ModError, quoted


def checked_range(text: str) -> str:
    if not (text := text.strip()):
        return text
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    try:
        SpecifierSet(text)
    except InvalidSpecifier:
        raise ModError(
            f'{quoted(text)} is not a range of versions, such as ">=1.2" or ">=1.2, <2"'
        ) from None
    return text


def is_within(version: str, versions: str) -> bool | None:
    """An empty range holds every version. None if the version is not one that can be compared."""
    if not versions:
        return True
    from packaging.specifiers import SpecifierSet
    from packaging.version import Version

    try:
        return SpecifierSet(versions).contains(Version(version), prereleases=True)
    except ValueError:
        return None
