"""The migrations for files from earlier releases. Only ever append to these."""

from collections.abc import Callable, Sequence
from typing import Any

from ecs.saves import Renames

# For saves and replays. Renaming or removing a stored class, field or definition adds one. So does
# a change of rules, with nothing in it, since an earlier replay may no longer be the same run.
RUN_MIGRATIONS: Sequence[Renames] = (
    # After 0.1.0, arithmetic rounds the same on every machine, and so not quite as it did. The part
    # of `burn_fuses` that reads collisions became a system, which takes over its place in them.
    {"burn_fuses": "trip_fuses"},
    # The rules and the balance changed. An enraged boss takes its extra damage with the hit itself.
    {"components.bosses.Boss.extra": None, "deepen_wounds": None},
    # The sandbox's panel leaves its scroll and its drag to `ecs.ui`.
    {"components.sandbox_look.Panel.scroll": None, "components.sandbox_look.Panel.slider": None},
    # The menus moved onto `ecs.ui`, which keeps their focus and pages.
    {
        "components.menus.Menu": None,
        "components.menus.MenuAct": None,
        "components.menus.OpenPage": None,
        "components.menus.Page": None,
        "components.menus.PauseMenu.confirms": None,
        "components.menus.SettingChoices": None,
        "components.run_look.Showing.selected": None,
        "components.settings.Keymap": None,
        "components.settings.SettingsChanged": None,
        "components.wheel_look.WheelMenu.selected": None,
    },
)

# Each edits the JSON of a profile in place, from one version to the next.
PROFILE_MIGRATIONS: Sequence[Callable[[dict[str, Any]], None]] = ()
