"""Passing a named tuple of arrays to compiled code as one pointer.

Numba passes a tuple field by field, and an array as five words or more. For a bundle of thirty
arrays, that makes every call slow, and doubles the time to compile.
"""

import zlib
from collections.abc import Iterator
from typing import NamedTuple, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core.base import BaseContext
from numba.core.datamodel import DataModelManager
from numba.core.pythonapi import _UnboxContext
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_getattr_generic,
    models,
    register_model,
    unbox,
)
from numpy.typing import NDArray

Bundle = TypeVar("Bundle", bound=NamedTuple)

_WORD = ir.IntType(64)


def by_reference(bundle: Bundle) -> Bundle:
    """A stand-in for a named tuple of integers, contiguous arrays and other such tuples.

    Python and compiled code read its fields as they would the tuple's.
    """
    return cast(Bundle, _Reference(bundle, _ReferenceType(numba.typeof(bundle))))


class _Reference:
    def __init__(self, bundle: NamedTuple, kind: "_ReferenceType") -> None:
        vars(self).update(bundle._asdict())
        self._bundle, self._words = bundle, np.array(list(_words(bundle)), np.int64)
        self._address = self._words.ctypes.data
        self._numba_type_ = kind

    def _replace(self, **changes: object) -> "_Reference":
        """The fields have to keep their types, since typing all of them takes milliseconds."""
        kind = self._numba_type_
        for name, value in changes.items():
            assert numba.typeof(value) == kind.bundle[kind.bundle.fields.index(name)], name
        return _Reference(self._bundle._replace(**changes), kind)


def _words(value: NDArray[np.generic] | tuple[int, ...] | int) -> Iterator[int]:
    if isinstance(value, np.ndarray):
        assert value.flags.c_contiguous
        yield from (value.ctypes.data, *value.shape)
    elif isinstance(value, tuple):
        for field in value:
            yield from _words(field)
    else:
        yield int(value)


def _length(kind: types.Type) -> int:
    """How many `_words` a value of this Numba type has."""
    if isinstance(kind, types.BaseNamedTuple):
        return sum(map(_length, kind))
    return int(1 + getattr(kind, "ndim", 0))


class _ReferenceType(types.Type):  # type: ignore[misc]
    def __init__(self, bundle: types.BaseNamedTuple) -> None:
        self.bundle = bundle
        super().__init__(f"reference({bundle})")

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        """The whole name would make every symbol thousands of letters long."""
        return f"reference{zlib.crc32(self.name.encode()):x}", ()


@register_model(_ReferenceType)
class _ReferenceModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: DataModelManager, kind: _ReferenceType) -> None:
        super().__init__(manager, kind, _WORD.as_pointer())


@unbox(_ReferenceType)  # type: ignore[untyped-decorator]
def _unbox(_: _ReferenceType, reference: ir.Value, call: _UnboxContext) -> NativeValue:
    number = call.pyapi.object_getattr_string(reference, "_address")
    address = call.pyapi.long_as_voidptr(number)
    call.pyapi.decref(number)
    return NativeValue(call.builder.bitcast(address, _WORD.as_pointer()))


@infer_getattr
class _FieldTypes(AttributeTemplate):  # type: ignore[misc]
    key = _ReferenceType

    def generic_resolve(self, kind: _ReferenceType, name: str) -> types.Type:
        field = kind.bundle[kind.bundle.fields.index(name)]
        return _ReferenceType(field) if isinstance(field, types.BaseNamedTuple) else field


@lower_getattr_generic(_ReferenceType)  # type: ignore[untyped-decorator]
def _read_field(
    context: BaseContext, builder: ir.IRBuilder, kind: _ReferenceType, words: ir.Value, name: str
) -> ir.Value:
    from numba.np.arrayobj import populate_array  # Slow to import, and needed only to compile.

    *earlier, field = list(kind.bundle)[: kind.bundle.fields.index(name) + 1]
    start = builder.gep(words, [_WORD(sum(map(_length, earlier)))])
    if isinstance(field, types.BaseNamedTuple):
        return start
    first, *shape = (_load(builder, start, offset) for offset in range(_length(field)))
    if not isinstance(field, types.Array):
        return context.cast(builder, first, types.int64, field)
    array = context.make_array(field)(context, builder)
    strides = [_WORD(context.get_abi_sizeof(context.get_data_type(field.dtype)))]
    for extent in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], extent))
    data = builder.inttoptr(first, array.data.type)
    return populate_array(array, data, shape, strides, strides[-1], meminfo=None)._getvalue()


def _load(builder: ir.IRBuilder, words: ir.Value, offset: int) -> ir.Value:
    """The words never change, and saying so lets LLVM keep them in registers across stores."""
    word = builder.load(builder.gep(words, [_WORD(offset)]))
    word.set_metadata("invariant.load", builder.module.add_metadata([]))
    return word
