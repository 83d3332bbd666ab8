"""The title, pause and settings menus: their settings and their state."""

from dataclasses import dataclass, field

from components.look import Look
from components.profile import PastRun
from components.ranges import Amount, Color, Positive, Share
from ecs import NO_ENTITY, Entity, Handle, presentation, stored_as
from ecs.i18n import Translatable
from ecs.mods import Content, ModsPage
from ecs.ui import UI


@stored_as("components.menus.MenuLook")
class MenuLook(Look, frozen=True, kw_only=True):
    """The world is darkened by `shade` behind a menu."""

    shade: Share


@stored_as("components.menus.TitleLook")
class TitleLook(Look, frozen=True, kw_only=True):
    """The run behind the title lasts `attract_time`, and fades in and out over `fade_time`.

    The logo's letters light `letter_stagger` apart. The `still` ones are steady and the `fire`
    ones flicker.
    """

    attract_time: Positive
    fade_time: Positive
    letter_stagger: Amount
    still: Color
    fire: Color
    flicker: Share
    tagline: Translatable


@stored_as("components.menus.Menus")
@presentation
@dataclass(slots=True)
class Menus:
    """A resource: the `ui` of the scene's menu, and the `screen_ui` of the run's open `screen`.

    `remark` answers the row that is labelled `remark_at`, until the focus moves.
    """

    ui: UI | None = None
    remark: str = ""
    remark_at: str = ""
    screen: Entity = NO_ENTITY
    screen_ui: UI | None = None


@stored_as("components.menus.PauseMenu")
@presentation
@dataclass(slots=True)
class PauseMenu:
    """A resource: the menu is open for as long as its `pause` holds. Quitting `saves` or not."""

    pause: Handle | None = None
    saves: bool = False
    save_failed: bool = False

    @property
    def is_open(self) -> bool:
        return self.pause is not None and self.pause.active


@stored_as("components.menus.Title")
@presentation
@dataclass(slots=True)
class Title:
    """A resource of the title screen: the player's choice, and what the profile has to show.

    `saved_run` describes the run to continue, which is at `saved_place` among `saved_count`.
    `mods` is the page on which the `content` is changed, while that is open.
    """

    ship: str | None = None
    planet: str | None = None
    challenge: bool = False
    challenge_unlocked: bool = False
    runs_played: int = 0
    history: list[PastRun] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    saved_run: str | None = None
    saved_place: int = 0
    saved_count: int = 0
    age: float = 0.0
    attract_age: float = 0.0
    content: Content | None = None
    mods: ModsPage | None = None


@stored_as("components.menus.Crash")
@presentation
@dataclass(slots=True)
class Crash:
    """A resource of the screen after an exception. `saved_run` describes the last autosave."""

    error: str
    details: list[str]
    mod: str | None = None
    saved_run: str | None = None


@stored_as("components.menus.Paused")
@presentation
@dataclass(frozen=True, slots=True)
class Paused:
    """An event: the pause menu has opened."""


@stored_as("components.menus.StartRun")
@dataclass(frozen=True, slots=True)
class StartRun:
    """An event for the application: launch what the `Title` has chosen."""


@stored_as("components.menus.ContinueRun")
@dataclass(frozen=True, slots=True)
class ContinueRun:
    """An event for the application: go on with the saved run, `anyway` if its mods differ."""

    anyway: bool = False


@stored_as("components.menus.SwitchOffMod")
@dataclass(frozen=True, slots=True)
class SwitchOffMod:
    """An event for the application: go on without the mod of the `Crash`."""


@stored_as("components.menus.OpenPauseMenu")
@presentation
@dataclass(frozen=True, slots=True)
class OpenPauseMenu:
    """An event: as if the player had pressed pause."""


@stored_as("components.menus.QuitGame")
@presentation
@dataclass(frozen=True, slots=True)
class QuitGame:
    """An event for the application."""
