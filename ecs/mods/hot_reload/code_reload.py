"""Runs a mod's edited Python again, in the modules that it has, and keeps its classes.

The world's tables, resources and events are filed by class. So each class statement is followed by
one that binds its name to the old class again, and only systems and functions are new.
"""

import ast
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TypeAlias

from ecs.mods.disk.files import ENTRY
from ecs.mods.disk.manifest import python_name
from ecs.mods.disk.package import Package
from ecs.mods.importer import Importer, MemoryLoader, ModCode
from ecs.mods.mod import Mod, Registrations
from ecs.mods.problems import ModError

_Contents: TypeAlias = dict[str, tuple[ModuleType, dict[str, Any]]]

_CONSTANTS = (bool, int, float, str, type(None))


class CodeReloader(Importer):
    """Sets up mods under an earlier load's `root`. `undo` puts a mod's old code back."""

    def __init__(self, root: str) -> None:
        super().__init__([], root)
        self.before: dict[str, tuple[ModCode | None, _Contents]] = {}

    def is_edited(self, package: Package) -> bool:
        running = self._importable.get(python_name(package.info.id))
        return ModCode(package).files != (running.files if running else {})

    def run_again(self, package: Package, old: Registrations | None) -> Registrations:
        """Raises `ModError`, also if the edit needs a restart. Call `undo` then."""
        mod_id = package.info.id
        contents = {m.__name__: (m, dict(vars(m))) for m in self.modules_of(mod_id)}
        self.before[mod_id] = self._unload(mod_id), contents
        self._code[mod_id] = code = ModCode(package)
        code.loader = partial(_KeepingLoader, contents, code.path)
        try:
            mod = self.set_up(package)
            self._import_the_rest(code, contents)
        finally:
            code.loader = MemoryLoader
        if self.root in sys.modules:
            vars(sys.modules[self.root])["__edited__"] = True
        _check_classes_remain(contents)
        _check_registrations(old or Mod(mod_id).core, mod.core)
        return mod.core

    def undo(self, mod_id: str) -> None:
        code, contents = self.before.pop(mod_id)
        self._unload(mod_id)
        if code:
            self._make_importable(mod_id, code)
        for name, (module, names) in contents.items():
            vars(module).clear()
            vars(module).update(names)
            sys.modules[name] = module
        if package := sys.modules.get(f"{self.root}.{python_name(mod_id)}"):
            setattr(sys.modules[self.root], python_name(mod_id), package)

    @property
    def _importable(self) -> dict[str, ModCode]:
        return getattr(sys.modules.get(self.root), "__mods__", {})

    def _unload(self, mod_id: str) -> ModCode | None:
        for module in self.modules_of(mod_id):
            del sys.modules[module.__name__]
        with suppress(KeyError):
            del vars(sys.modules[self.root])[python_name(mod_id)]
        return self._importable.pop(python_name(mod_id), None)

    def _import_the_rest(self, code: ModCode, contents: _Contents) -> None:
        """A module that a function imports when it is called would get new classes then."""
        try:
            for name in contents:
                if code.spec(name, name.split(".")[2:]):
                    import_module(name)
        except (Exception, SystemExit) as error:
            raise code.explain(error) from None


class _KeepingLoader(MemoryLoader):
    def __init__(self, contents: _Contents, folder: Path, path: Path, source: bytes) -> None:
        super().__init__(path, source)
        self._contents, self._file = contents, path.relative_to(folder).as_posix()

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        """The old module, so that the methods of its kept classes see the new functions."""
        if spec.name not in self._contents:
            return None
        module = self._contents[spec.name][0]
        vars(module).clear()
        ModuleType.__init__(module, spec.name)
        return module

    def exec_module(self, module: ModuleType) -> None:
        tree, body = ast.parse(self._source, self._path), list[ast.stmt]()
        for statement in tree.body:
            body.append(statement)
            if isinstance(statement, ast.ClassDef):
                (keep,) = ast.parse(f"{statement.name} = __keep__({statement.name!r})").body
                body.append(ast.increment_lineno(keep, statement.lineno - 1))
        tree.body = body
        vars(module)["__keep__"] = partial(self._kept, module)
        exec(compile(tree, self._path, "exec", dont_inherit=True), vars(module))

    def _kept(self, module: ModuleType, name: str) -> object:
        old = self._contents[module.__name__][1] if module.__name__ in self._contents else {}
        if not _holds_state(old.get(name), module.__name__):
            return vars(module)[name]
        if _outline(name, old) != _outline(name, vars(module)):
            raise _needs_restart(f"the class {name} has changed", self._file)
        return old[name]


def _holds_state(kind: object, module: str) -> bool:
    return isinstance(kind, type) and kind.__module__ == module and not hasattr(kind, "process")


def _outline(name: str, namespace: dict[str, Any]) -> list[object]:
    """A class's syntax without its docstrings, and the constants that its fields' defaults use."""
    outline: list[object] = []
    for statement in ast.parse(namespace["__loader__"].get_source(namespace["__name__"])).body:
        if isinstance(statement, ast.ClassDef) and statement.name == name:
            for node in ast.walk(statement):
                if isinstance(node, ast.ClassDef | ast.FunctionDef):
                    node.body = [each for each in node.body if not _is_docstring(each)]
            fields = (each for each in statement.body if not isinstance(each, ast.FunctionDef))
            nodes = (node for each in fields for node in ast.walk(each))
            used = (namespace.get(node.id) for node in nodes if isinstance(node, ast.Name))
            outline += [
                ast.dump(statement),
                *(each for each in used if isinstance(each, _CONSTANTS)),
            ]
    return outline


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _check_classes_remain(contents: _Contents) -> None:
    for module, (_, old) in contents.items():
        for name, kind in old.items():
            if (
                _holds_state(kind, module)
                and getattr(sys.modules.get(module), name, None) is not kind
            ):
                file = f"{'/'.join(module.split('.')[2:]) or '__init__'}.py"
                raise _needs_restart(f"the class {name} has moved or gone", file)


def _check_registrations(old: Registrations, new: Registrations) -> None:
    for was, now in (old.components, new.components), (old.actions, new.actions):
        for name, kind in was.items():
            if now.get(name, kind) is not kind:
                raise _needs_restart(f"{kind.__name__} is not at the top of its module", ENTRY)
    if old.offer != new.offer:
        raise _needs_restart("its options or bindings have changed", ENTRY)
    if _bodies(old.on_scene) != _bodies(new.on_scene):
        raise _needs_restart("what it does in on_scene has changed", ENTRY)


def _bodies(functions: Sequence[Callable[..., object]]) -> list[object]:
    return [_body(getattr(each, "__code__", type(each).__name__)) for each in functions]


def _body(code: object) -> object:
    """The same wherever in its file a function is."""
    if not isinstance(code, CodeType):
        return code
    return code.co_code, code.co_names, list(map(_body, code.co_consts))


def _needs_restart(what: str, file: str) -> ModError:
    return ModError(f"{what}, which needs a restart", file=file)
