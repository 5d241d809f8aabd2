"""Decorators for the loops that Numba compiles. All are cached on disk and release the GIL."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import caching, cgutils
from numba.core.runtime.nrt import rtsys
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., object])
_FunctionCache: Any = caching.FunctionCache  # it has no types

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
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # no folder can be written, so each start compiles
        dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


class _Cache(_FunctionCache):  # type: ignore[misc]
    """Numba's own fails on a full disk, and for good on a damaged file."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        """It would also import all that compiling needs, which costs 0.2 s and 25 MB."""
        try:
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, result)


def is_ready(function: Callable[..., object]) -> bool:
    """Whether a compiled function is in memory or on disk."""
    dispatcher: Any = function
    with suppress(Exception):
        return bool(dispatcher.signatures or dispatcher._cache._cache_file._load_index())
    return False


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
