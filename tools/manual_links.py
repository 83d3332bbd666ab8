"""A MkDocs hook that makes the manual's links to the repository's files work on the site.

A linked file or folder becomes a page under source/. A module that reference/api.md lists becomes
its API page instead.
"""

import posixpath
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).parents[1].resolve()
DOCS = ROOT / "docs"
API_INDEX = DOCS / "reference/api.md"
LINK = re.compile(r"(?<=\]\()[^)#:\s]+(?=[)#])")
WIDE_AND_UNSEARCHED = "---\nhide: [navigation, toc]\nsearch: {exclude: true}\n---\n"

_origins: dict[str, Path] = {}  # by a page's address, the file that its links are relative to


def on_config(config: MkDocsConfig) -> None:
    (section,) = [each["API"] for each in config.nav if "API" in each]
    section += [{name: _address(path)} for path, name in _api_modules().items()]


def on_files(files: Files, config: MkDocsConfig) -> None:
    _origins.clear()
    _origins.update({file.src_uri: DOCS / file.src_uri for file in files.documentation_pages()})
    waiting = list(_origins.values())
    while waiting:
        page = waiting.pop()
        for link in LINK.findall(_markdown(page)):
            path = (page.parent / link).resolve()
            if path.is_relative_to(DOCS) or not path.exists() or _address(path) in _origins:
                continue
            files.append(File.generated(config, _address(path), content=_markdown(path)))
            _origins[_address(path)] = path
            if path.suffix == ".md" or path.is_dir():
                waiting.append(path)


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    origin, here = _origins[page.file.src_uri], posixpath.dirname(page.file.src_uri)
    if origin.is_file() and origin.suffix != ".md":
        return markdown
    return LINK.sub(
        lambda link: posixpath.relpath(_address((origin.parent / link[0]).resolve()), here or "."),
        markdown,
    )


def _api_modules() -> dict[Path, str]:
    rows = re.findall(r"^\| \[`([\w.]+)`\]\((\S+)\)", API_INDEX.read_text("utf-8"), re.MULTILINE)
    return {(API_INDEX.parent / link).resolve(): name for name, link in rows}


def _address(path: Path) -> str:
    if path.is_relative_to(DOCS):
        return path.relative_to(DOCS).as_posix()
    if module := _api_modules().get(path):
        return f"reference/api/{module}.md"
    return f"source/{path.relative_to(ROOT).as_posix().removesuffix('.md').lstrip('.')}.md"


def _markdown(path: Path) -> str:
    if module := _api_modules().get(path):
        return f"::: {module}"
    if path.suffix == ".md":
        return path.read_text("utf-8")
    title = f"{WIDE_AND_UNSEARCHED}# `{path.relative_to(ROOT).as_posix()}`\n\n"
    if path.is_dir():
        names = sorted(each.name for each in path.iterdir() if not each.name.startswith((".", "_")))
        return title + "".join(f"- [`{name}`]({path.name}/{name})\n" for name in names)
    try:
        return f"{title}````{path.suffix[1:]}\n{path.read_text('utf-8')}````"
    except UnicodeDecodeError:
        return f"{title}This is a binary file."
