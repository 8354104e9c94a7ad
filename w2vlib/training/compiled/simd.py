"""Teaches numba one new kind of value: a whole row of floats, held in vector registers.

With it the kernel can say `load(U, j) - error * h`, and the processor does many numbers at a time.
The instructions are LLVM's portable ones, which it fits to whatever processor it finds.
There is no word2vec in this file: you can read `kernel.py` without it.
"""

import math
import operator
import os
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, codegen
from numba.extending import lower_builtin, models, register_model, type_callable

from w2vlib.support.arrays import Array

# A row is cut into lines of LANES float32s, each of which fills one register.
FEATURES = os.environ.get("NUMBA_CPU_FEATURES") or codegen.get_host_cpu_features()
LANES = 16 if "+avx512f" in FEATURES else 8
LINE = ir.VectorType(ir.FloatType(), LANES)
INT = ir.IntType(32)
# An intrinsic is given the types of its arguments, and returns a signature and a code writer.
intrinsic: Callable[[Any], Callable[..., Any]] = extending.intrinsic


def new_rows(count: int, width: int) -> Array:
    """Return zeroed rows, padded to whole lines. `rows["at"]` is the plain 2-D view.

    The width is part of the dtype, so numba compiles for it and unrolls every loop along a row.
    """
    dtype = np.dtype([("at", np.float32, (math.ceil(width / LANES) * LANES,))])
    memory = np.zeros(count * dtype.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + count * dtype.itemsize].view(dtype)


class Row(types.Type):
    def __init__(self, lines: int) -> None:
        self.lines = lines
        super().__init__(f"Row({lines})")


@register_model(Row)
class RowModel(models.PrimitiveModel):
    def __init__(self, manager: Any, row: Row) -> None:
        super().__init__(manager, row, ir.ArrayType(LINE, row.lines))


def row_of(rows: Any) -> Row:
    """In a plain array of floats, a row is the one line that starts at the index."""
    return Row(rows.dtype.size // (4 * LANES) if isinstance(rows.dtype, types.Record) else 1)


class Operand:
    """An array that an intrinsic was given. Using it writes the instructions that reach into it."""

    def __init__(self, context: Any, builder: Any, kind: Any, value: Any) -> None:
        array = context.make_array(kind)(context, builder, value)
        self.address = partial(cgutils.get_item_pointer, context, builder, kind, array)
        self.builder, self.kind, self.size = builder, kind, array.nitems

    def lines(self, index: Any) -> list[Any]:
        """Point at each line of a row."""
        start = self.address([self.builder.zext(index, self.size.type)])
        first = self.builder.bitcast(start, LINE.as_pointer())
        return [self.builder.gep(first, [INT(line)]) for line in range(row_of(self.kind).lines)]


def spread(builder: Any, number: Any) -> Any:
    """Fill a line with one number."""
    line = builder.insert_element(LINE(None), number, INT(0))
    return builder.shuffle_vector(line, line, ir.VectorType(INT, LANES)(None))


def _lines(context: Any, builder: Any, value: Any, kind: Any, lines: int) -> list[Any]:
    """Split a row into its lines, or repeat a number to fill as many."""
    if isinstance(kind, Row):
        return list(cgutils.unpack_tuple(builder, value, lines))
    return [spread(builder, context.cast(builder, value, kind, types.float32))] * lines


def _call(builder: Any, name: str, result: Any, args: list[Any], **flags: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args, **flags)


@intrinsic
def load(_: Any, rows: Any, index: Any) -> Any:
    def code(context: Any, builder: Any, _: Any, args: Any) -> Any:
        addresses = Operand(context, builder, rows, args[0]).lines(args[1])
        return cgutils.pack_array(builder, [builder.load(at, align=4) for at in addresses])

    return row_of(rows)(rows, index), code


@intrinsic
def store(_: Any, rows: Any, index: Any, value: Any) -> Any:
    def code(context: Any, builder: Any, _: Any, args: Any) -> None:
        addresses = Operand(context, builder, rows, args[0]).lines(args[1])
        for line, at in zip(_lines(context, builder, args[2], value, len(addresses)), addresses):
            builder.store(line, at, align=4)

    return types.void(rows, index, value), code


@intrinsic
def prefetch(_: Any, rows: Any, index: Any) -> Any:
    """Start fetching a row from memory now, so that it has arrived when it is needed."""

    def code(context: Any, builder: Any, _: Any, args: Any) -> None:
        addresses = Operand(context, builder, rows, args[0]).lines(args[1])
        for at in addresses[:: 16 // LANES]:  # 16 floats fill a cache line
            address = builder.bitcast(at, cgutils.voidptr_t)
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), [address, INT(1), INT(3), INT(1)])

    return types.void(rows, index), code


@intrinsic
def total(_: Any, row: Any) -> Any:
    """Add up the numbers of a row."""

    def code(context: Any, builder: Any, _: Any, args: Any) -> Any:
        lines = _lines(context, builder, args[0], row, row.lines)
        add = partial(builder.fadd, flags=FUSE)
        # Two running sums, since each addition has to wait for the one before it.
        line = reduce(add, [reduce(add, half) for half in (lines[::2], lines[1::2]) if half])
        name, zero = f"llvm.vector.reduce.fadd.v{LANES}f32", ir.FloatType()(-0.0)
        return _call(builder, name, zero.type, [zero, line], fastmath=["reassoc"])

    return types.float32(row), code


def _define(function: Any, on_lines: Callable[[Any, Any, Any], Any]) -> None:
    """Let `function` take two rows, or a row and a number, entry by entry."""

    def result_type(a: Any, b: Any) -> Row | None:
        return next((kind for kind in (a, b) if isinstance(kind, Row)), None)

    def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lines = signature.return_type.lines
        a, b = (_lines(context, builder, *arg, lines) for arg in zip(args, signature.args))
        return cgutils.pack_array(builder, [on_lines(builder, x, y) for x, y in zip(a, b)])

    type_callable(function)(lambda _: result_type)
    for kinds in (Row, Row), (Row, types.Number), (types.Number, Row):
        lower_builtin(function, *kinds)(code)


FUSE = ["contract"]  # a multiplication and an addition may become one instruction
_define(operator.add, lambda b, x, y: b.fadd(x, y, flags=FUSE))
_define(operator.iadd, lambda b, x, y: b.fadd(x, y, flags=FUSE))
_define(operator.sub, lambda b, x, y: b.fsub(x, y, flags=FUSE))
_define(operator.mul, lambda b, x, y: b.fmul(x, y, flags=FUSE))
_define(operator.truediv, lambda b, x, y: b.fdiv(x, y))
_define(min, lambda b, x, y: b.select(b.fcmp_ordered("<", x, y), x, y))
_define(max, lambda b, x, y: b.select(b.fcmp_ordered(">", x, y), x, y))
