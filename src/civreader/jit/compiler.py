"""`jit` with our extensions to Numba's compiler.

A `@jit` function is compiled once, for its annotated types, however it is called. Numba would optimise it
again inside each of its callers, all the way up; here only a function that Python calls is optimised, whole.
That compiles several times sooner, and runs faster too.
"""

import functools
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numba
from llvmlite.binding import Linkage
from numba.core import codegen, compiler, registry, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.typed_passes import NativeLowering

from civreader.jit.cache import CodeCache
from civreader.jit.lowering import Lowering, unbox_quickly
from civreader.jit.mode import NO_REFERENCE_COUNTS, OPTIONS
from civreader.jit.signature import signature_of
from civreader.jit.sources import folder_for, is_ours

OUR_OPTIONS = OPTIONS | NO_REFERENCE_COUNTS | {"nopython": True, "no_cfunc_wrapper": True}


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
        entry = super().compile(signature_of(self.py_func))
        # From now on other arguments, such as 32-bit fields, are converted, and not typed anew at each call.
        self.disable_compile()
        return entry


class Compiled(Declared):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function, targetoptions=dict(OUR_OPTIONS), pipeline_class=pipeline(Whole))
        if is_ours(function):
            self._cache = CodeCache(function, folder_for(function.__module__))

    def address(self) -> int:
        """To be called by Numba's own convention."""
        self.compile()
        (result,) = self.overloads.values()
        return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))

    @functools.cached_property
    def part(self) -> Declared:
        return Declared(
            self.py_func,
            targetoptions=OUR_OPTIONS | {"no_cpython_wrapper": True},
            pipeline_class=pipeline(Part),
        )

    @property
    def _numba_type_(self) -> Any:
        """What compiled code sees in place of this function."""
        return types.Dispatcher(self.part)


def cached_njit(function: Callable[..., Any]) -> Any:
    compiled = numba.njit(function)
    compiled._cache = CodeCache(function, folder_for(function.__module__))
    return compiled
