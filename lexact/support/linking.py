"""Optimising each kernel once, together with all that it calls.

Numba optimises every function and turns it into machine code, and then does both again inside each
caller. For calls that nest ten deep, that is most of the time that compiling takes.
"""

import gc
from types import FunctionType, SimpleNamespace

import llvmlite.binding as llvm
from numba import config
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult


class KernelCode(JITCodeLibrary):  # type: ignore[misc]
    """The LLVM code of a kernel, and of a private copy of everything that it calls."""

    tunes_loops = True  # Whether LLVM may vectorise and unroll them.

    def _optimize_functions(self, module: llvm.ModuleRef) -> None:
        """Only tidy up, so that there is less to link."""
        module.data_layout = self._codegen._data_layout
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.add_dead_code_elimination_pass()
        passes.run(module, self._pass_builder())

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal
        builder = self._pass_builder()
        builder.getModulePassManager().run(self._final_module, builder)

    def _pass_builder(self) -> llvm.PassBuilder:
        options = llvm.create_pipeline_tuning_options(speed_level=config.OPT)
        options.loop_vectorization = options.loop_interleaving = self.tunes_loops
        options.loop_unrolling, options.slp_vectorization = self.tunes_loops, False
        return llvm.create_pass_builder(self._codegen._tm, options)


class LargeKernelCode(KernelCode):
    tunes_loops = False


class VectorisedCode(KernelCode):
    """LLVM code that never becomes machine code, except as part of a kernel."""

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> SimpleNamespace:
        """Numba would store the address of some Python objects in the machine code."""
        return SimpleNamespace(set_env=lambda name, environment: None)


class SubroutineCode(VectorisedCode):
    def _optimize_final_module(self) -> None:
        """The kernel does this."""


def pipeline_for(code: type[KernelCode]) -> type:
    """A Numba compiler that keeps a function's code in this kind of library."""

    class Pipeline(Compiler):  # type: ignore[misc]
        def compile_extra(self, function: FunctionType) -> CompileResult:
            self.state.library = code(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
            was_collecting = gc.isenabled()
            gc.disable()  # Numba makes millions of objects, and keeps most of them.
            try:
                return super().compile_extra(function)
            finally:
                if was_collecting:
                    gc.enable()

    return Pipeline
