"""Leaves out Babel's locale data, which the engine never reads, unless the game uses Babel too."""

from typing import Any

from PyInstaller.utils.hooks import collect_data_files  # type: ignore[import-untyped]


def hook(api: Any) -> None:
    graph = api.module_graph
    own = (node for node in graph.iter_graph() if _top(node) == "babel")
    users = {_top(user) for node in own for user in graph.incoming(node) if user}
    if users <= {"babel", "ecs"}:
        api.add_datas(collect_data_files("babel", excludes=["locale-data"]))
    else:
        api.add_datas(collect_data_files("babel"))
        api.add_imports("babel.dates", "babel.numbers", "babel.plural")  # which the data unpickles


def _top(node: Any) -> str:
    return str(node.identifier).partition(".")[0]
