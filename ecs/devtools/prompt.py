"""The line that is typed in, in the console and in the inspector."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ecs.devtools.style import PAD, ROW
from ecs.ui import Node, TextField

PROMPT_HEIGHT = ROW + 2 * PAD


@dataclass(eq=False, kw_only=True)
class PromptField(TextField):
    """It keeps every command, so the focus never leaves it. `commands` says what some do."""

    commands: Mapping[str, Callable[[], object]]
    max_length: int = 1000
    keyboard: bool = False
    height: float | None = PROMPT_HEIGHT

    def command(self, node: Node, command: str) -> bool:
        if command in self.commands:
            self.commands[command]()
        else:
            super().command(node, command)
        return True
