"""Decorators for the loops that Numba compiles. All are cached on disk and release the GIL."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    """A function that may allocate arrays."""
    return _jit(function)


def kernel(function: Function) -> Function:
    """A function that allocates nothing, so passing arrays costs it no reference counting."""
    return _jit(function, _nrt=False)


def inline(function: Function) -> Function:
    """A small kernel that only other compiled functions call."""
    return _jit(function, _nrt=False, forceinline=True, no_cpython_wrapper=True)


def _jit(function: Function, **options: bool) -> Function:
    decorate = numba.njit(
        cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options
    )
    return cast(Function, decorate(function))
