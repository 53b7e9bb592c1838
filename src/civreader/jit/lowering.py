"""What our compiled code may assume and Numba's may not, told to LLVM."""

from typing import Any

from llvmlite import binding
from numba.core import lowering, typed_passes, types
from numba.core.compiler_machinery import register_pass

CONSTANT = {"Rules", "Map"}
"""Compiled code never writes to these records, so what it has read from them need not be read again."""
SHORT = 500
"""A function with fewer bytes of bytecode is always inlined."""
HOT = {"distance", "displacement"}
"""So are these, whose tests of the map's shape can then move out of their callers' loops."""

RECORD_ADDRESS = """
declare i32 @PyObject_GetBuffer(ptr, ptr, i32)
define linkonce_odr ptr @numba_extract_record_data(ptr %record, ptr %view) {
  %status = call i32 @PyObject_GetBuffer(ptr %record, ptr %view, i32 0)
  %failed = icmp ne i32 %status, 0
  %data = load ptr, ptr %view
  %address = select i1 %failed, ptr null, ptr %data
  ret ptr %address
}
"""


def unbox_quickly(module: Any) -> None:
    """Numba's own way to a record's address has NumPy spell out its whole layout, at every call."""
    module.link_in(binding.parse_assembly(RECORD_ADDRESS))


def unsigned(signature: Any) -> Any:
    """No index counts from the end. With bounds checks on, a negative one is an error."""
    container, index, *rest = signature.args
    if isinstance(container, types.Array) and isinstance(index, types.Integer):
        return signature.replace(args=(container, types.uintp, *rest))
    return signature


class Lower(lowering.Lower):  # type: ignore[misc]
    def setup_function(self, description: Any) -> None:
        super().setup_function(description)
        source = self.func_ir.func_id.func
        arguments = self.call_conv.get_arguments(self.function)
        for name, argument in zip(description.args, arguments, strict=True):
            if source.__annotations__[name].__name__ in CONSTANT:
                argument.add_attribute("noalias")
        if len(source.__code__.co_code) < SHORT or source.__name__ in HOT:
            self.function.attributes.add("alwaysinline")

    def lower_getitem(self, result: Any, expression: Any, array: Any, index: Any, signature: Any) -> Any:
        return super().lower_getitem(result, expression, array, index, unsigned(signature))

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        return super().lower_setitem(array, index, value, unsigned(signature))


@register_pass(mutates_CFG=True, analysis_only=False)
class Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "civreader_lowering"
    lowering_class = Lower
