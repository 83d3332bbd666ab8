"""The inspector's focus: the selected scene and entity, and the field being edited."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from ecs.app import App, Scene
from ecs.devtools.inspector.emitter_preview import EmitterPreview
from ecs.devtools.inspector.field_tree import Node
from ecs.devtools.inspector.picking import entities_at
from ecs.devtools.inspector.selection import Selection
from ecs.devtools.live_edit import EditGuard, announce_edit


@dataclass(eq=False)
class Prompt:
    """`accept` raises `ValueError` for invalid text."""

    label: str
    text: str
    accept: Callable[[str], None]


class Notice(NamedTuple):
    text: str
    is_error: bool = False


class Focus:
    def __init__(self, app: App, guard: EditGuard) -> None:
        self.prompt: Prompt | None = None
        self.notice: Notice | None = None
        self._app = app
        self._guard = guard
        self._chosen: weakref.ref[Scene] | None = None
        self._selection: Selection | None = None
        self._preview: EmitterPreview | None = None

    @property
    def scene(self) -> Scene:
        """The top one, unless another is chosen and still on the stack."""
        chosen = self._chosen() if self._chosen else None
        return chosen if chosen is not None and chosen in self._app.scenes else self._app.scenes[-1]

    @property
    def selection(self) -> Selection | None:
        return (
            self._selection if self._selection and self._selection.scene() is self.scene else None
        )

    @property
    def preview(self) -> EmitterPreview | None:
        return self._preview if self.selection else None

    # Choosing

    def choose(self, scene: Scene) -> None:
        self._chosen = weakref.ref(scene)

    def show(self, entity: int | None) -> None:
        """Select an entity of the scene, or its resources if `entity` is None."""
        self.choose(self.scene)
        self._selection, self._preview = Selection(self.scene, entity), None

    def dismiss(self) -> None:
        self._selection = self._preview = None

    def show_next(self, kind: type) -> None:
        """Cycle through the entities that have a component, oldest first."""
        if ids := sorted(self.scene.world.gather(kind).entities.tolist()):
            shown = self.selection.entity if self.selection else None
            self.show(ids[(ids.index(shown) + 1) % len(ids)] if shown in ids else ids[0])

    def pick(self, point: tuple[float, float], reach: float) -> None:
        """Select the entity at a canvas point. Further clicks cycle through overlapping ones."""
        app, selection = self._app, self.selection
        hits = [
            (scene, entity)
            for scene in reversed(app.scenes)
            for entity in entities_at(scene, point, app.canvas.size, reach)
        ]
        if not hits:
            self.dismiss()
            return
        now = (self.scene, selection.entity if selection else None)
        after = next((at + 1 for at, hit in enumerate(hits) if hit == now), 0)
        scene, entity = hits[after % len(hits)]
        self.choose(scene)
        self.show(entity)

    def start_preview(self, node: Node) -> None:
        if self.selection:
            self._preview = EmitterPreview(self.selection, node)

    def end_preview(self) -> None:
        self._preview = None

    # Typing

    def type_field(self, node: Node) -> None:
        """Open a prompt for the field's value. A bool is toggled at once."""
        if self.selection:
            accept = partial(self._edit, self.selection, node._replace(value=None, holder=None))
            self.prompt = Prompt(f"{node.full_name} =", node.text(), accept)
            if isinstance(node.value, bool):
                self.submit(str(not node.value))

    def type_age(self) -> None:
        if preview := self.preview:
            self.prompt = Prompt("age =", f"{preview.age:g}", preview.set_age)

    def cancel(self) -> None:
        self.prompt = self.notice = None

    def submit(self, text: str) -> None:
        """Text that is refused comes back in a new prompt, and so selected."""
        if prompt := self.prompt:
            self.cancel()
            try:
                prompt.accept(text)
            except ValueError as error:
                self.prompt = replace(prompt, text=text)
                self.notice = Notice(str(error), is_error=True)

    def _edit(self, selection: Selection, node: Node, text: str) -> None:
        self._guard.begin_for_edit(node.full_name, selection.edit(node.path, text))
        scene = selection.scene()
        if scene and (message := announce_edit(scene, f"an edit of {node.full_name}")):
            self.notice = Notice(message)
