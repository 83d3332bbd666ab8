"""Errors that the world raises."""


class StaleError(RuntimeError):
    """A component object outlived its entity, or a batch outlived its system."""


def closed() -> RuntimeError:
    return RuntimeError("this world is closed")


def outlived(kind: type, entity: int, fate: str) -> StaleError:
    return StaleError(f"this {kind.__name__} was on entity {entity}, which {fate}")


def no_entity(entity: int) -> KeyError:
    return KeyError(f"entity {entity} does not exist")


def no_component(entity: int, kind: type) -> KeyError:
    return KeyError(f"entity {entity} has no {kind.__name__}")
