import pytest

from ecs.kernels import sources


@pytest.fixture
def notices_an_edit(tmp_path, monkeypatch):
    """Whether a module with this text depends on `pack/deep/leaf.py`."""

    def digest(leaf):
        (deep / "leaf.py").write_text(leaf)
        sources._known.clear()
        return sources.source_digest({"__file__": str(tmp_path / "script.py")})

    def notices(text):
        (tmp_path / "script.py").write_text(text)
        return digest("X = 1") != digest("X = 2")

    (deep := tmp_path / "pack" / "deep").mkdir(parents=True)
    (deep.parent / "__init__.py").write_text("raise AssertionError('imported')")
    (deep.parent / "relative.py").write_text("from .deep import leaf")
    (deep / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    return notices


@pytest.mark.parametrize(
    "text",
    [
        "import os, pack.deep.leaf as leaf",
        "from pack.deep.leaf import *",
        "from pack.deep import (\n    other,  # a comment\n    leaf as l,\n)",
        "from pack.deep import other, \\\n    leaf",
        "def f():\n    if True: from pack import relative",
        "x = import_module('pack.deep.leaf')",
    ],
)
def test_each_way_to_import_a_file_is_followed(notices_an_edit, text):
    assert notices_an_edit(text)


@pytest.mark.parametrize(
    "text", ["import pack.deep", "# import pack.deep.leaf", '"""\nimport pack.deep.leaf\n"""']
)
def test_a_file_that_is_not_imported_does_not_count(notices_an_edit, text):
    assert not notices_an_edit(text)
