"""Adds what PyInstaller cannot see: modules imported by name, source text, and assets.

Source goes in beside the bytecode, because systems for one entity are built from their text.
"""

import logging
import re
from pathlib import Path
from typing import Any

from PyInstaller.depend import dylib  # type: ignore[import-untyped]

import ecs
from ecs._pyinstaller.assets import Assets
from ecs._pyinstaller.modules import FOR_MODS, Module, game_modules, submodules

logger = logging.getLogger("PyInstaller.hooks.ecs")

_ENGINE = Path(ecs.__file__).parent
_RUNTIME_HOOK = Path(__file__).with_name("pyi_rth_ecs.py")
_OF_THE_SYSTEM = re.compile(r"(/usr)?/lib.*/lib(stdc\+\+|gcc_s|mvec)\.so")


def hook(api: Any) -> None:
    _add_engine(api)
    _add_game(api)
    _add_runtime_hook(api.module_graph)
    _leave_out_system_libraries()


def _add_engine(api: Any) -> None:
    """All of it, since a mod may import what the game does not."""
    names = [name for name in submodules("ecs", _ENGINE) if not name.startswith("ecs._pyinstaller")]
    api.add_imports(*names, *FOR_MODS)
    api.set_module_collection_mode("ecs", "pyz+py")
    assets = Assets()
    assets.add_package(_ENGINE, "ecs")
    api.add_datas(_as_datas(assets, without=Path("ecs", "_pyinstaller")))


def _add_game(api: Any) -> None:
    scripts = [Path(script) for script in api.analysis.inputs]
    modules = game_modules(_modules_in(api.module_graph))
    # An installed package knows nothing of what lies beside the script, so it names none of it.
    code = [*scripts, *(module.file for module in modules if not module.is_installed)]
    assets, installed = Assets(), Assets()
    for module in modules:
        api.set_module_collection_mode(module.name, "pyz+py")
        if module.is_top_package:
            api.add_imports(*submodules(module.name, module.file.parent))
            (installed if module.is_installed else assets).add_package(
                module.file.parent, module.name
            )
    loose = {(script.parent, ".") for script in scripts}
    loose |= {module.folders for module in modules if module.is_loose}
    assets.add_named(loose, code)
    assets.update(installed)
    api.add_datas([*((str(script), ".") for script in scripts), *_as_datas(assets)])

    for file in sorted(set(assets.files.values())):
        if file.suffix != ".py":
            logger.info("Hitstop bundles %s", file)
    for file, cause in sorted(assets.withheld.items()):
        logger.warning("Hitstop leaves out %s, which %s. --add-data would add it.", file, cause)
    # A second build is analysed again only if one of these has changed, as by a new asset.
    api.analysis._modules_outside_pyz += [("", str(each), "DATA") for each in assets.folders]


def _add_runtime_hook(graph: Any) -> None:
    """Last, since a child process never gets past it. `rthooks.dat` cannot ask for an order."""
    others = graph.analyze_runtime_hooks
    graph.analyze_runtime_hooks = lambda own: [*others(own), graph.add_script(str(_RUNTIME_HOOK))]


def _leave_out_system_libraries() -> None:
    """On Linux, an older C++ library in the bundle would break a player's OpenGL driver."""
    included = dylib.include_library
    dylib.include_library = lambda path: included(path) and not _OF_THE_SYSTEM.match(path)


def _modules_in(graph: Any) -> list[Module]:
    engine = (node for node in graph.iter_graph() if node.identifier.partition(".")[0] == "ecs")
    users = {user.identifier for node in engine for user in graph.incoming(node) if user}
    return [
        Module(node.identifier, Path(node.filename), node.identifier in users)
        for node in graph.iter_graph()
        if type(node).__name__ in ("SourceModule", "Package") and node.filename.endswith(".py")
    ]


def _as_datas(assets: Assets, without: Path | None = None) -> list[tuple[str, str]]:
    return [
        (str(file), str(place.parent))
        for place, file in assets.files.items()
        if without not in place.parents
    ]
