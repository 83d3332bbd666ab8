"""One setting: the values that it takes, and its row."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec

from ecs._util.messages import gettext
from ecs.ui.text_field import TextField
from ecs.ui.values import Choice, Slider, Toggle, ValueRow


@dataclass(frozen=True, slots=True)
class Setting:
    """Its fields are the arguments of `Settings.add`."""

    name: str
    default: Any
    label: str
    hint: str
    options: Sequence[Any] | Mapping[Any, str] | None
    low: float
    high: float
    step: float | None
    stops: Sequence[float]
    format: str | Callable[[float], str] | None
    apply: Callable[[Any], object] | None

    def __post_init__(self) -> None:
        for value in self.default, *(self.options or ()):
            if type(value) not in (bool, int, float, str):
                raise TypeError(f"{self.name!r} takes a bool, a number or a string, not {value!r}")
        is_slider = self.options is None and type(self.default) in (int, float)
        if is_slider and self.low <= self.high and not self.low <= self.default <= self.high:
            raise ValueError(
                f"{self.name} cannot be {self.default}: its range is "
                f"low={self.low:g} to high={self.high:g}"
            )
        self.row("", self.checked(self.default), print)  # refuses a bad range

    def checked(self, value: object) -> Any:
        """The value in the setting's own type, so that `"0.5"` typed in the file is 0.5."""
        kind: Any = type(self.default)
        try:
            if self.options is None:
                if kind in (int, float):
                    kind = Annotated[kind, msgspec.Meta(ge=kind(self.low), le=kind(self.high))]
                return msgspec.convert(value, kind, strict=False)
        except msgspec.ValidationError as error:
            raise ValueError(f"{self.name} cannot be {value!r:.40}: {error}") from None
        for option in self.options:
            if option == value:
                return option
        raise ValueError(f"{self.name} cannot be {value!r:.40}: it is one of {list(self.options)}")

    @property
    def hints(self) -> list[str]:
        """Each line is translated apart, since a mod's option is given one more."""
        return self.hint.splitlines()

    def row(self, label: str, value: Any, put: Callable[[Any], object]) -> ValueRow:
        common: dict[str, Any] = {
            "hint": "\n".join(map(gettext, self.hints)),
            "key": ("setting", self.name),
        }
        if self.options is not None:
            named = self.options if isinstance(self.options, Mapping) else {}
            names = {each: gettext(named.get(each, str(each))) for each in self.options}
            return Choice(label, value, put, options=names, **common)
        if isinstance(value, bool):
            return Toggle(label, value, put, **common)
        if isinstance(value, str):
            return TextField(label, value, put, **common)
        step = self.step or (1 if isinstance(value, int) else None)
        common |= {"stops": self.stops, "format": self.format}
        return Slider(label, value, put, low=self.low, high=self.high, step=step, **common)
