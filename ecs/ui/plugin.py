"""Widgets inside a scene."""

from collections.abc import Callable, Mapping

from ecs.app import Plugin, Scene, Tick, system
from ecs.schedule import Phase
from ecs.time import Clock
from ecs.ui.page import Content
from ecs.ui.theme import Theme
from ecs.ui.ui import UI

_FIRST, _LAST = 1000, -1000


class UIPlugin(Plugin):
    """Shows widgets in a scene: always the same ones, or what `content(tick)` gives in each frame.

    They run on raw time, and also while the scene is paused. The other arguments are `UI`'s.

    Example:
        ```python
        from ecs import Scene
        from ecs.ui import Label, Panel, UIPlugin

        scene = Scene()
        scene.add_plugin(UIPlugin(lambda tick: Panel([Label(f"{tick.time.steps}")], at="topleft")))
        ```
    """

    def __init__(
        self,
        content: Content | Callable[[Tick], Content],
        theme: Theme | None = None,
        *,
        on_back: Callable[[], object] | None = None,
        keys: bool = True,
        actions: Mapping[str, str] | None = None,
    ) -> None:
        self.content = content
        self.ui = UI(theme, on_back=on_back, keys=keys, actions=actions)

    def build(self, scene: Scene) -> None:
        def update_ui(tick: Tick) -> None:
            self.ui.update(tick, self._content(tick))

        def draw_ui(tick: Tick) -> None:
            self.ui.draw(tick, self._content(tick))

        # It reads first, so the press that makes the game show a menu does not also close it.
        count = sum(isinstance(plugin, UIPlugin) for plugin in scene.plugins)
        for run, phase, priority in (
            (update_ui, Phase.INPUT, _FIRST + count),
            (draw_ui, Phase.RENDER, _LAST - count),
        ):
            run.__name__ += f"_{count + 1}" if count else ""
            declare = system(clock=Clock.RAW, phase=phase, run_while_paused=True)
            scene.add_system(declare(run), priority=priority)

    def _content(self, tick: Tick) -> Content:
        return self.content(tick) if callable(self.content) else self.content
