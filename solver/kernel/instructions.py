"""Single machine instructions that Numba has no word for. LLVM supplies them on any processor."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from solver.kernel.compiling import intrinsic
from solver.kernel.layout import HIDDEN

_ROW = ir.VectorType(ir.IntType(16), HIDDEN)


def _data(context: Any, builder: Any, signature: Any, arguments: Any, at: int) -> Any:
    return context.make_array(signature.args[at])(context, builder, arguments[at]).data


def _rows(context: Any, builder: Any, *argument: Any) -> Any:
    return builder.bitcast(_data(context, builder, *argument), _ROW.as_pointer())


@intrinsic
def lowest_bit(_typing: Any, mask: Any) -> Any:
    """The index of the lowest bit set."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


@intrinsic
def bit_count(_typing: Any, mask: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


@intrinsic
def prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """Start loading `array[index]` into the processor's cache. Any index is harmless."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = _data(context, builder, signature, arguments, 0)
        start = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        fetch = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
        read_and_keep_data = [cgutils.int32_t(flag) for flag in (0, 3, 1)]
        for offset in range(0, context.get_abi_sizeof(context.get_data_type(array.dtype)), 64):
            builder.call(fetch, [cgutils.gep(builder, start, offset), *read_and_keep_data])

    return types.void(array, types.intp), generate


@intrinsic
def add_row(_typing: Any, total: Any, row: Any) -> Any:
    """`total += row`, for int16 (HIDDEN,)."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        left, right = (_rows(context, builder, signature, arguments, at) for at in (0, 1))
        added = builder.add(builder.load(left, align=2), builder.load(right, align=2))
        builder.store(added, left, align=2)

    return types.void(total, row), generate


@intrinsic
def sum_rows(_typing: Any, weights: Any, indexes: Any, count: Any, total: Any) -> Any:
    """`total[:] = weights[indexes[:count]].sum(axis=0)`, with the sum kept in registers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        table, result = (_rows(context, builder, signature, arguments, at) for at in (0, 3))
        chosen = _data(context, builder, signature, arguments, 1)
        running = cgutils.alloca_once_value(builder, ir.Constant(_ROW, None))
        with cgutils.for_range(builder, arguments[2]) as loop:
            index = builder.zext(builder.load(builder.gep(chosen, [loop.index])), loop.index.type)
            row = builder.load(builder.gep(table, [index]), align=2)
            builder.store(builder.add(builder.load(running), row), running)
        builder.store(builder.load(running), result, align=2)

    return types.void(weights, indexes, types.intp, total), generate
