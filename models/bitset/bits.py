"""Sets as bits, for the compiled engine."""

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numba.extending import intrinsic

from lexact.support.jit import inlined

from ..lexicon import Array

Count = TypeVar("Count", int, Array)
Values: TypeAlias = Sequence[ir.Value]
Intrinsic: TypeAlias = tuple[Signature, Callable[..., ir.Value]]

BLOCK = 64  # The members of a set that one machine word holds.
LINE = 8  # The blocks of one cache line, and of the widest vectors.
MAX_ROWS = 8192  # The solutions that a kernel may find before it returns to Python.
ONE = np.uint64(1)
INDEX = np.uint32  # Numba spends time on each index that might be negative.


def pack(members: Array) -> Array:
    """Booleans, a whole number of blocks along the last axis, as blocks of bits."""
    return np.packbits(members, axis=-1, bitorder="little").view("<u8")


def lines(*shape: int) -> Array:
    """Empty sets whose last axis is so many cache lines, each at the start of a real one."""
    blocks = math.prod(shape) * LINE
    room = np.zeros(blocks + LINE, np.uint64)
    return room[-(room.ctypes.data // 8) % LINE :][:blocks].reshape(*shape[:-1], -1)


@inlined
def below(place: int) -> np.uint64:
    """The bits of a block that come before a place, which may lie outside the block."""
    return ~np.uint64(0) if place >= BLOCK else (ONE << np.uint64(max(place, 0))) - ONE


def blocks_for(members: Count) -> Count:
    return -(-members // BLOCK)


@intrinsic  # type: ignore[untyped-decorator]
def highest(_: object, bits: types.Integer) -> Intrinsic:
    """The place of the highest set bit, or -1 if there is none."""

    def generate(
        context: BaseContext, builder: ir.IRBuilder, _: object, values: Values
    ) -> ir.Value:
        zeros = builder.ctlz(values[0], context.get_constant(types.boolean, False))
        return builder.sub(context.get_constant(types.int64, BLOCK - 1), zeros)

    return types.int64(types.uint64), generate


@intrinsic  # type: ignore[untyped-decorator]
def intersect_line(
    _: object,
    target: types.Array,
    to: types.Integer,
    source: types.Array,
    at: types.Integer,
    supports: types.UniTuple,
    line: types.Integer,
) -> Intrinsic:
    """Set line `to` of `target` to line `at` of `source`, less the bits that some set of the tuple
    `supports` lacks in its `line`. Returns how many bits are left.

    LLVM lowers this to whatever vector instructions the processor has.
    """
    vector = ir.VectorType(ir.IntType(BLOCK), LINE)

    def generate(
        context: BaseContext, builder: ir.IRBuilder, _: object, values: Values
    ) -> ir.Value:
        def pointer(array: ir.Value, index: ir.Value) -> ir.Value:
            data = context.make_array(target)(context, builder, array).data
            return builder.gep(builder.bitcast(data, vector.as_pointer()), [index])

        def call(name: str, result: ir.Type, argument: ir.Value) -> ir.Value:
            kind = ir.FunctionType(result, [vector])
            function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v8i64")
            return builder.call(function, [argument])

        bits = builder.load(pointer(values[2], values[3]), align=8)
        for support in cgutils.unpack_tuple(builder, values[4]):
            bits = builder.and_(bits, builder.load(pointer(support, values[5]), align=8))
        builder.store(bits, pointer(values[0], values[1]), align=8)
        return call("vector.reduce.add", vector.element, call("ctpop", vector, bits))

    return types.int64(target, types.int64, source, types.int64, supports, types.int64), generate
