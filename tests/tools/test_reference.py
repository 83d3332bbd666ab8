import importlib
import inspect

from tools import reference


def test_the_page_is_up_to_date():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "run python -m tools.reference"


def test_every_public_name_has_a_docstring():
    names = [each for section in reference.public_names().values() for each in section]
    members = [(owner, each) for owner in names for each in reference.members(owner)]
    assert [each.name for each in names if not each.doc] == []
    assert [f"{owner.name}.{each.name}" for owner, each in members if not each.doc] == []


def test_it_lists_what_can_really_be_imported_with_its_real_docstring():
    for module, names in reference.public_names().items():
        for each in names:
            real = getattr(importlib.import_module(module), each.name)
            if inspect.isfunction(real) and real.__module__ == each.module:
                assert inspect.getdoc(real) == each.doc


def test_a_class_shows_its_fields_as_they_were_written():
    assert "`Flash(color: int = 0xFFFFFF, opacity: float = 0.3, seconds: float = 0.25)`" in (
        reference.page()
    )
