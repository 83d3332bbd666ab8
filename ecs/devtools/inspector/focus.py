"""The scene and the entity that are chosen, and the field that is being typed in."""

import weakref
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ecs.app import App, Scene
from ecs.devtools.inspector.picking import entities_at
from ecs.devtools.inspector.preview import Preview
from ecs.devtools.inspector.subject import Subject
from ecs.devtools.inspector.tree import Node
from ecs.devtools.live_edit import EditGuard, announce_edit
from ecs.devtools.panels.line_editor import LineEditor


class Prompt(NamedTuple):
    """`accept` raises `ValueError` for a text that will not do."""

    label: str
    editor: LineEditor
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
        self._subject: Subject | None = None
        self._preview: Preview | None = None

    @property
    def scene(self) -> Scene:
        """The top one, unless another is chosen and still on the stack."""
        chosen = self._chosen() if self._chosen else None
        return chosen if chosen is not None and chosen in self._app.scenes else self._app.scenes[-1]

    @property
    def subject(self) -> Subject | None:
        return self._subject if self._subject and self._subject.scene() is self.scene else None

    @property
    def preview(self) -> Preview | None:
        return self._preview if self.subject else None

    # Choosing

    def choose(self, scene: Scene) -> None:
        self._chosen = weakref.ref(scene)

    def show(self, entity: int | None) -> None:
        """An entity of the scene, or with None its resources."""
        self.choose(self.scene)
        self._subject, self._preview = Subject(self.scene, entity), None

    def dismiss(self) -> None:
        self._subject = self._preview = None

    def show_next(self, kind: type) -> None:
        """Go round the entities that have a component, oldest first."""
        if ids := sorted(self.scene.world.gather(kind).entities.tolist()):
            shown = self.subject.entity if self.subject else None
            self.show(ids[(ids.index(shown) + 1) % len(ids)] if shown in ids else ids[0])

    def pick(self, point: tuple[float, float], reach: float) -> None:
        """The entity at a point of the canvas. Where several overlap, each click takes the next."""
        app, subject = self._app, self.subject
        hits = [
            (scene, entity)
            for scene in reversed(app.scenes)
            for entity in entities_at(scene, point, app.canvas.size, reach)
        ]
        if not hits:
            self.dismiss()
            return
        now = (self.scene, subject.entity if subject else None)
        after = next((at + 1 for at, hit in enumerate(hits) if hit == now), 0)
        scene, entity = hits[after % len(hits)]
        self.choose(scene)
        self.show(entity)

    def start_preview(self, node: Node) -> None:
        if self.subject:
            self._preview = Preview(self.subject, node)

    def end_preview(self) -> None:
        self._preview = None

    # Typing

    def type_field(self, node: Node) -> None:
        """A bool needs no typing."""
        if self.subject:
            accept = partial(self._edit, self.subject, node._replace(value=None, holder=None))
            self.prompt = Prompt(f"{node.full_name} =", LineEditor(node.text()), accept)
            if isinstance(node.value, bool):
                self.prompt.editor.put(str(not node.value))
                self.press("enter")

    def type_age(self) -> None:
        if preview := self.preview:
            self.prompt = Prompt("age =", LineEditor(f"{preview.age:g}"), preview.set_age)

    def type(self, letters: str) -> None:
        if self.prompt:
            self.prompt.editor.type(letters)

    def press(self, key: str) -> None:
        if (prompt := self.prompt) is None:
            return
        if key in ("enter", "escape"):
            self.prompt = self.notice = None
        if key != "enter":
            prompt.editor.press(key)
            return
        try:
            prompt.accept(prompt.editor.text)
        except ValueError as error:
            self.prompt = prompt._replace(editor=LineEditor(prompt.editor.text))
            self.notice = Notice(str(error), is_error=True)

    def _edit(self, subject: Subject, node: Node, text: str) -> None:
        self._guard.begin_for_edit(node.full_name, subject.edit(node.path, text))
        scene = subject.scene()
        if scene and (said := announce_edit(scene, f"an edit of {node.full_name}")):
            self.notice = Notice(said)
