"""Writes the records as a C header, so that the bridge's layouts cannot drift: `header.py records.h`."""

import re
import sys
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path
from typing import Any, cast, get_args

from civreader.world import orders, rules, state
from civreader.world.record import NONE, Record, fields_of, layout_of

C_TYPES = {"b1": "bool", "u1": "bool", "i2": "int16_t", "i4": "int32_t", "i8": "int64_t", "f4": "float"}


def snake(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def field(name: str, annotation: Any) -> str:
    layout = layout_of(annotation)
    sizes = "".join(f"[{size}]" for size in layout.shape)
    if layout.base.names:
        while get_args(annotation):
            annotation = get_args(annotation)[0]
        return f"struct cr_{snake(annotation.__name__)} {name}{sizes};"
    if layout.base.kind == "S":
        return f"char {name}{sizes}[{layout.base.itemsize}];"
    return f"{C_TYPES[layout.base.str[1:]]} {name}{sizes};"


def declaration(name: str, value: object) -> Iterator[str]:
    if isinstance(value, int):
        yield f"#define CR_{name} {value}"
    elif isinstance(value, tuple) and isinstance(value[0], orders.Action):
        members = " || ".join(f"(action) == CR_ACTION_{action.name}" for action in value)
        yield f"#define CR_IN_{name}(action) ({members})"
    elif isinstance(value, type) and issubclass(value, IntEnum) and len(value):
        prefix = f"CR_{snake(name).upper()}"
        yield "enum { " + "".join(f"{prefix}_{member.name} = {member.value}, " for member in value) + "};"
        yield f"#define {prefix}_EACH(X) " + " ".join(f"X({member.name})" for member in value)
    elif isinstance(value, type) and issubclass(value, Record) and value is not Record:
        struct = f"struct cr_{snake(name)}"
        yield struct + " {"
        yield from (f"  {field(*item)}" for item in fields_of(value).items())
        yield "};"
        size = layout_of(cast(Any, value)).itemsize
        yield f'_Static_assert(sizeof({struct}) == {size}, "layout of {name}");'


def lines() -> Iterator[str]:
    yield from ("#pragma once", "#include <stdbool.h>", "#include <stdint.h>")
    for name, value in ({"NONE": NONE} | vars(rules) | vars(orders) | vars(state)).items():
        yield from declaration(name, value)
    yield "#define CR_FOCUS_WEIGHTS " + str(orders.FOCUS_WEIGHTS).translate(str.maketrans("()", "{}"))


if __name__ == "__main__":
    Path(sys.argv[1]).write_text("\n".join(lines()) + "\n")
