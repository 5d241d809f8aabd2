"""Decorators for the loops that Numba compiles. All are cached on disk and release the GIL."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., object])

# Numba compiles a function once for each type and each literal it is called with. This gives one.
wide = cast(Callable[[int], int], np.int64)


def compiled(function: Function) -> Function:
    """A function that may allocate arrays."""
    return _jit(function)


def kernel(function: Function) -> Function:
    """A function that allocates nothing, so passing arrays costs it no reference counting."""
    return _jit(function, _nrt=False)


def inline(function: Function) -> Function:
    """A small kernel that only other compiled functions call."""
    return _jit(function, _nrt=False, forceinline=True, no_cpython_wrapper=True)


def _jit(function: Function, **options: Any) -> Function:
    options["no_cfunc_wrapper"] = True
    decorate = numba.njit(cache=True, nogil=True, error_model="numpy", **options)
    return cast(Function, decorate(function))


@intrinsic
def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        # For reading, into every level of the data cache.
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])

    return numba.void(array, numba.intp), generate


# Starts to load `array[index]` into the CPU's cache. An index out of bounds does no harm.
prefetch = cast(Callable[[Any, int], None], _prefetch)
