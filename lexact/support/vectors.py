"""Explicit vector and atomic instructions for Numba.

A `Lanes` value is LLVM's `<64 x i8>`: one byte for each of 64 guesses. LLVM lowers it to AVX-512,
AVX2, SSE2 or NEON, whichever the processor has.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from llvmlite import ir
from llvmlite.ir import Value
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.datamodel import DataModelManager
from numba.core.typing import Signature
from numba.extending import intrinsic, models, register_model

from .lanes import WIDTH as WIDTH
from .lanes import WINDOW as WINDOW

QUARTER = WIDTH // 4

Lanes: TypeAlias = Any  # It exists only in compiled code.
Builder: TypeAlias = ir.IRBuilder

_BYTES = ir.VectorType(ir.IntType(8), WIDTH)
_WORDS = ir.VectorType(ir.IntType(32), WIDTH)
_QUARTER = ir.VectorType(ir.IntType(32), QUARTER)
_INT32 = ir.IntType(32)
_INT64 = ir.IntType(64)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"vector{WIDTH}x{bits}")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: DataModelManager, vector: _Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(ir.IntType(vector.bits), WIDTH))


_lanes, _windows = _Vector(8), _Vector(32)


def _instruction(result: types.Type) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make `emit(builder, *operands)` callable from compiled code.

    Integers arrive as `i64`, and an array as the pointer to its first element.
    """

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        def generate(
            context: BaseContext, builder: Builder, signature: Signature, values: list[Value]
        ) -> Value:
            operands = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args, values, strict=True)
            ]
            value = emit(builder, *operands)
            return context.get_dummy_value() if result is types.void else value

        def typed(*kinds: types.Type) -> tuple[Signature, object]:
            widened = [types.int64 if isinstance(kind, types.Integer) else kind for kind in kinds]
            return result(*widened), generate

        # Numba reads an intrinsic's arity from its parameters.
        by_arity: list[Callable[..., Any]] = [
            lambda _: typed(),
            lambda _, a: typed(a),
            lambda _, a, b: typed(a, b),
            lambda _, a, b, c: typed(a, b, c),
        ]
        compiled: Callable[..., Any] = intrinsic(by_arity[emit.__code__.co_argcount - 1])
        return compiled

    return define


def _call(builder: Builder, name: str, result: ir.Type, *operands: Value) -> Value:
    kind = ir.FunctionType(result, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), operands)


def _numbers(values: Iterable[int]) -> Value:
    return _WORDS(list(values))


def _lanes_at(builder: Builder, data: Value, offset: Value) -> Value:
    return builder.bitcast(builder.gep(data, [offset]), _BYTES.as_pointer())


def _lanewise(name: str) -> Callable[..., Any]:
    return _instruction(_lanes)(
        lambda builder, a, b: _call(builder, f"llvm.{name}.v64i8", _BYTES, a, b)
    )


minimum = _lanewise("umin")
maximum = _lanewise("umax")
add = _lanewise("uadd.sat")  # Stops at 255.
subtract = _lanewise("usub.sat")  # Stops at 0.
wrapping_subtract = _instruction(_lanes)(lambda builder, a, b: builder.sub(a, b))
xor = _instruction(_lanes)(lambda builder, a, b: builder.xor(a, b))
both = _instruction(_lanes)(lambda builder, a, b: builder.and_(a, b))
either = _instruction(_lanes)(lambda builder, a, b: builder.or_(a, b))


@_instruction(_lanes)
def load(builder: Builder, data: Value, offset: Value) -> Value:
    return builder.load(_lanes_at(builder, data, offset), align=1)


@_instruction(_lanes)
def gather(builder: Builder, data: Value, offset: Value, places: Value) -> Value:
    """The bytes at `offset` plus each of 64 unsigned `places`."""
    row, lanes = builder.gep(data, [offset]), _BYTES(None)
    for lane in map(_INT32, range(WIDTH)):
        place = builder.zext(builder.load(builder.gep(places, [lane])), _INT64)
        lanes = builder.insert_element(lanes, builder.load(builder.gep(row, [place])), lane)
    return lanes


@_instruction(types.void)
def store(builder: Builder, data: Value, offset: Value, lanes: Value) -> None:
    builder.store(lanes, _lanes_at(builder, data, offset), align=1)


@_instruction(types.void)
def prefetch(builder: Builder, data: Value, offset: Value) -> None:
    address = builder.bitcast(builder.gep(data, [offset]), cgutils.voidptr_t)
    _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _INT32(0), _INT32(3), _INT32(1))


def _splat(builder: Builder, value: Value, kind: ir.Type = _BYTES) -> Value:
    first = builder.insert_element(kind(None), builder.trunc(value, kind.element), _INT32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT32, WIDTH)(None))


splat = _instruction(_lanes)(lambda builder, value: _splat(builder, value))


@_instruction(types.int64)
def at_least(builder: Builder, a: Value, b: Value) -> Value:
    """A bit for each lane where `a >= b`."""
    return builder.bitcast(builder.icmp_unsigned(">=", a, b), _INT64)


@_instruction(types.int64)
def equal(builder: Builder, a: Value, b: Value) -> Value:
    """A bit for each lane where `a == b`."""
    return builder.bitcast(builder.icmp_unsigned("==", a, b), _INT64)


@_instruction(types.int64)
def below_own_index(builder: Builder, data: Value, offset: Value) -> Value:
    """A bit for each of the 64 unsigned numbers from `offset` on that is less than its index."""
    kind = ir.VectorType(data.type.pointee, WIDTH)
    numbers = builder.load(builder.bitcast(builder.gep(data, [offset]), kind.as_pointer()), align=1)
    indexes = builder.add(_splat(builder, offset, kind), kind(list(range(WIDTH))))
    return builder.bitcast(builder.icmp_unsigned("<", numbers, indexes), _INT64)


@_instruction(_lanes)
def count_equal(builder: Builder, counts: Value, a: Value, b: Value) -> Value:
    """Add one to each lane where `a == b`."""
    return builder.select(
        builder.icmp_unsigned("==", a, b), builder.add(counts, _BYTES([1] * WIDTH)), counts
    )


@_instruction(_lanes)
def bit(builder: Builder, places: Value) -> Value:
    """In each lane `1 << place`, or zero from place 8 up."""
    is_inside = builder.icmp_unsigned("<", places, _BYTES([8] * WIDTH))
    return builder.select(is_inside, builder.shl(_BYTES([1] * WIDTH), places), _BYTES(None))


@_instruction(_lanes)
def above(builder: Builder, lanes: Value, limit: Value) -> Value:
    """All bits in each lane that is over `limit`. Both have to be below 128."""
    return builder.sext(builder.icmp_signed(">", lanes, _splat(builder, limit)), _BYTES)


@_instruction(_lanes)
def bits_in(builder: Builder, lanes: Value) -> Value:
    return _call(builder, "llvm.ctpop.v64i8", _BYTES, lanes)


@_instruction(types.int64)
def largest(builder: Builder, lanes: Value) -> Value:
    most = _call(builder, "llvm.vector.reduce.umax.v64i8", _BYTES.element, lanes)
    return builder.zext(most, _INT64)


@_instruction(_windows)
def empty_windows(builder: Builder) -> Value:
    """For each lane, an empty set of the numbers below `WINDOW`."""
    return _WORDS(None)


@_instruction(_windows)
def mark(builder: Builder, windows: Value, lanes: Value) -> Value:
    """Put each lane's number, which has to be at most `WINDOW`, into its set."""
    # Unpacking by shifts puts the lanes in another order, and is cheaper than widening them.
    packed = builder.bitcast(lanes, _QUARTER)
    fourfold = builder.shuffle_vector(packed, packed, _numbers(i % QUARTER for i in range(WIDTH)))
    shifted = builder.lshr(fourfold, _numbers(i // QUARTER * 8 for i in range(WIDTH)))
    ones = _WORDS([1] * WIDTH)  # A rotation reads only the low five bits, so it needs no mask.
    return builder.or_(windows, _call(builder, "llvm.fshl.v64i32", _WORDS, ones, ones, shifted))


@_instruction(_windows)
def mark_shared(builder: Builder, windows: Value, one: Value, other: Value) -> Value:
    """Put into each lane's set what its two other sets have in common."""
    return builder.or_(windows, builder.and_(one, other))


@_instruction(_lanes)
def count_marks(builder: Builder, windows: Value) -> Value:
    inside = builder.and_(windows, _WORDS([(1 << WINDOW) - 1] * WIDTH))
    counts = builder.trunc(_call(builder, "llvm.ctpop.v64i32", _WORDS, inside), _BYTES)
    in_lane_order = _numbers(i % 4 * QUARTER + i // 4 for i in range(WIDTH))
    return builder.shuffle_vector(counts, counts, in_lane_order)


@_instruction(types.int64)
def opaque(builder: Builder, number: Value) -> Value:
    """The same number, hidden from LLVM. It does not unroll a loop that counts with one."""
    return builder.asm(ir.FunctionType(_INT64, [_INT64]), "", "=r,0", [number], side_effect=False)


@_instruction(types.int64)
def lowest_bit(builder: Builder, bits: Value) -> Value:
    return builder.cttz(bits, cgutils.false_bit)


@_instruction(types.int64)
def count_bits(builder: Builder, bits: Value) -> Value:
    return builder.ctpop(bits)


@_instruction(types.int64)
def count_all_bits(builder: Builder, lanes: Value) -> Value:
    return builder.trunc(builder.ctpop(builder.bitcast(lanes, ir.IntType(8 * WIDTH))), _INT64)


@_instruction(types.int64)
def read_shared(builder: Builder, data: Value, index: Value) -> Value:
    """Read a word that another thread may write, so that no loop keeps a stale copy."""
    return builder.load_atomic(builder.gep(data, [index]), "monotonic", 8)


@_instruction(types.boolean)
def try_lock(builder: Builder, data: Value, index: Value) -> Value:
    before = builder.atomic_rmw("xchg", builder.gep(data, [index]), _INT64(1), "acquire")
    return builder.icmp_unsigned("==", before, _INT64(0))


@_instruction(types.void)
def unlock(builder: Builder, data: Value, index: Value) -> None:
    builder.store_atomic(_INT64(0), builder.gep(data, [index]), "release", 8)
