"""The few operations that generated kernels need and numba's Python lacks."""

from importlib import import_module
from typing import Any

_extending: Any = import_module("numba.extending")
_types: Any = import_module("numba.core.types")
_cgutils: Any = import_module("numba.core.cgutils")


@_extending.intrinsic  # type: ignore[untyped-decorator]
def column_at(typing: Any, address: Any, number: Any) -> Any:
    """A pointer to numbers of one type. Passing whole arrays would cost more than a short loop."""
    pointer = _types.CPointer(number.instance_type)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(pointer))

    return pointer(_types.int64, number), generate


@_extending.intrinsic  # type: ignore[untyped-decorator]
def select(typing: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    """`chosen if condition else otherwise`, with no branch to compile."""
    kind = typing.unify_types(_types.unliteral(chosen), _types.unliteral(otherwise))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(*arguments)

    return kind(_types.boolean, kind, kind), generate


@_extending.intrinsic  # type: ignore[untyped-decorator]
def call_python(typing: Any, address: Any, numbers: Any) -> Any:
    """Call the Python function at `address`. NaN if it raises, or gives no real number."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        python = context.get_python_api(builder)
        floats = _cgutils.unpack_tuple(builder, arguments[1])
        objects = [python.float_from_double(each) for each in floats]
        answer = python.call_function_objargs(builder.inttoptr(arguments[0], python.pyobj), objects)
        result = _cgutils.alloca_once(builder, python.double)
        with builder.if_then(_cgutils.is_not_null(builder, answer)):
            builder.store(python.float_as_double(answer), result)
        with builder.if_then(python.c_api_error(), likely=False):
            python.err_clear()
            builder.store(python.double(float("nan")), result)
        for each in (*objects, answer):
            python.decref(each)
        return builder.load(result)

    return _types.float64(_types.int64, numbers), generate
