"""Translation with gettext: marking texts, reading `.po` files and writing their template."""

from ecs._util.messages import N_, gettext, ngettext, number, pgettext
from ecs.i18n.language import Language, Translatable
from ecs.i18n.loading import load_languages
from ecs.i18n.template import Template

tr = gettext
"""The short name of `gettext`. It is not `_`, which loops over queries rebind all the time."""

__all__ = [
    "N_",
    "Language",
    "Template",
    "Translatable",
    "gettext",
    "load_languages",
    "ngettext",
    "number",
    "pgettext",
    "tr",
]
