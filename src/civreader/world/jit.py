"""The project's one way to compile a function.

A `@jit` function is compiled once, for its annotated types, however it is called. Numba would optimise it
again inside each of its callers, all the way up; here only a function that Python calls is optimised, whole.
That compiles several times sooner, and runs faster too.
"""

import functools
from collections.abc import Callable
from enum import IntEnum
from types import SimpleNamespace
from typing import Any, TypeVar, cast, get_type_hints

import numba
from llvmlite.binding import Linkage
from numba.core import codegen, compiler, registry, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.typed_passes import NativeLowering

from civreader.world.jit_cache import SourcesCache
from civreader.world.jit_lowering import Lowering, unbox_quickly
from civreader.world.record import Record, dtype_of

F = TypeVar("F", bound=Callable[..., Any])

# Compiled code only works on records that its caller owns, so it needs no reference counts.
OPTIONS = {"nopython": True, "nogil": True, "_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


def jit(function: F) -> F:
    """Compile on first use. Arguments are records, `int`, `float`, `bool` or an `IntEnum`."""
    return function if numba.config.DISABLE_JIT else cast(F, Compiled(function))


@functools.cache
def numba_type(annotation: Any) -> Any:
    if issubclass(annotation, Record):
        return numba.from_dtype(dtype_of(cast(Any, annotation)))
    if issubclass(annotation, IntEnum):
        return types.int64
    return {bool: types.boolean, int: types.int64, float: types.float64}[annotation]


class Part(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A callee's code: linked into its callers, and never optimised or run by itself."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        """Numba asks this to store the function's environment in its machine code, of which there is none."""
        return SimpleNamespace(set_env=lambda name, environment: None)


class Whole(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A function that Python calls. Its callees become private, which lets LLVM drop their error checks."""

    def _optimize_final_module(self) -> None:
        unbox_quickly(self._final_module)
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        super()._optimize_final_module()


def pipeline(library_class: type) -> type:
    class Pipeline(compiler.Compiler):  # type: ignore[misc]
        def __init__(self, *arguments: Any) -> None:
            super().__init__(*arguments)
            self.state.library = library_class(self.state.targetctx.codegen(), "civreader")
            self.state.library.enable_object_caching()

        def define_pipelines(self) -> list[Any]:
            (manager,) = super().define_pipelines()
            manager.passes = [
                (Lowering if step is NativeLowering else step, name) for step, name in manager.passes
            ]
            manager.finalize()
            return [manager]

    return Pipeline


class Declared(registry.CPUDispatcher):  # type: ignore[misc]
    @global_compiler_lock  # type: ignore[untyped-decorator]
    def compile(self, sig: object = None) -> Any:
        if self.overloads:
            return next(iter(self.overloads.values())).entry_point
        hints = get_type_hints(self.py_func)
        result = hints.pop("return")
        arguments = tuple(map(numba_type, hints.values()))
        entry = super().compile(numba_type(result)(*arguments) if result in (bool, int, float) else arguments)
        # From now on other arguments, such as 32-bit fields, are converted, and not typed anew at each call.
        self.disable_compile()
        return entry


class Compiled(Declared):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function, targetoptions=dict(OPTIONS), pipeline_class=pipeline(Whole))
        if function.__module__.startswith("civreader."):
            self._cache = SourcesCache(function)

    @functools.cached_property
    def part(self) -> Declared:
        return Declared(
            self.py_func, targetoptions=OPTIONS | {"no_cpython_wrapper": True}, pipeline_class=pipeline(Part)
        )

    @property
    def _numba_type_(self) -> Any:
        """What compiled code sees in place of this function."""
        return types.Dispatcher(self.part)
