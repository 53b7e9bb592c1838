"""Flat records shared by Python, Numba and C.

A record is declared once, as an annotated class. The class serves the type checker; the values
are NumPy record scalars with the class's layout, and they are passed by reference everywhere.
"""

import functools
import mmap
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeAlias, TypeVar, cast, get_args, get_type_hints

import numpy as np

T = TypeVar("T")

Small: TypeAlias = Annotated[int, np.int16]
Bits: TypeAlias = Annotated[int, np.int64]
"""Sixty-four flags, or any number too large for `int`, which is 32 bits wide in a record."""
Name: TypeAlias = Annotated[bytes, "S48"]
"""UTF-8 text."""

NONE = -1
"""The index of no tile, city, unit, player or tech."""

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Protocol, overload

    class Array(Protocol[T]):
        """A field of fixed length, declared as `Annotated[Array[Item], length]`."""

        @overload
        def __getitem__(self, index: int) -> T: ...
        @overload
        def __getitem__(self, index: slice) -> Any: ...
        @overload
        def __setitem__(self, index: int, value: T) -> None: ...
        @overload
        def __setitem__(self, index: slice, value: Any) -> None: ...
        def __len__(self) -> int: ...
        def __iter__(self) -> Iterator[T]: ...
else:
    Array = list


class Record:
    """The base of every record declaration."""

    @classmethod
    def numpy_type(cls) -> np.dtype[Any]:
        return dtype_of(cast(Any, cls))

    @classmethod
    def new(cls) -> Self:
        """A zeroed record. Memory is only taken for the parts that get written."""
        return in_pages(cls, mmap.MAP_PRIVATE)

    @classmethod
    def shared(cls) -> Self:
        """A zeroed record that processes forked later can write to."""
        return in_pages(cls, mmap.MAP_SHARED)


class Fields(np.void):  # type: ignore[misc]
    """A record's value. Like `np.record`, which takes milliseconds to reach into a large nested record."""

    def __getattr__(self, name: str) -> Any:
        if name not in (self.dtype.fields or ()):
            raise AttributeError(f"the record has no field {name!r}")
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


@functools.cache
def layout_of(annotation: Any) -> np.dtype[Any]:
    """The layout of a record class or of a field's annotation, aligned as C aligns it."""
    if hasattr(annotation, "__metadata__"):
        inner, detail = get_args(annotation)
        if not isinstance(detail, int):
            return cast(np.dtype[Any], np.dtype(detail))
        item = layout_of(get_args(inner)[0])
        # Numba cannot nest an array of bools.
        return np.dtype((np.uint8 if item.base == np.bool_ else item.base, (detail, *item.shape)))
    if issubclass(annotation, Record):
        if hidden := set(fields_of(annotation)) & set(dir(np.void)):
            raise TypeError(
                f"NumPy's own attributes would hide these fields of {annotation.__name__}: {hidden}"
            )
        return np.dtype([(name, layout_of(hint)) for name, hint in fields_of(annotation).items()], align=True)
    return np.dtype({bool: np.bool_, int: np.int32, float: np.float32}[annotation])


def with_attributes(layout: Any) -> Any:
    """The same layout, with fields that read as attributes at every depth."""
    if layout.shape:
        return np.dtype((with_attributes(layout.base), layout.shape))
    if not layout.names:
        return layout
    fields = {name: (with_attributes(field), offset) for name, (field, offset) in layout.fields.items()}
    end = max(offset + field.itemsize for field, offset in fields.values())
    if end < layout.itemsize:
        # Unnamed, NumPy would spell out each row's padding, byte by byte, at every call into compiled code.
        fields["padding"] = (np.dtype((np.uint8, (layout.itemsize - end,))), end)
    formats, offsets = zip(*fields.values(), strict=True)
    description = {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": layout.itemsize}
    return np.dtype((Fields, description))


@functools.cache
def dtype_of(declaration: type) -> np.dtype[Any]:
    return cast(np.dtype[Any], with_attributes(layout_of(declaration)))


def fields_of(declaration: type[Record]) -> dict[str, Any]:
    return get_type_hints(declaration, include_extras=True)


def address(record: object) -> int:
    """Where a record lies in memory, to hand it to C."""
    return int(np.frombuffer(cast(Any, record), np.uint8).ctypes.data)


R = TypeVar("R", bound=Record)


def in_pages(declaration: type[R], sharing: int) -> R:
    layout = dtype_of(cast(Any, declaration))
    if sharing == mmap.MAP_PRIVATE and layout.itemsize < 16 * mmap.PAGESIZE:
        return cast(R, np.zeros(1, layout)[0])
    return cast(R, np.frombuffer(mmap.mmap(-1, layout.itemsize, sharing), layout)[0])


def filled(declaration: type[R], *sources: object) -> R:
    """A new record, each of whose fields is taken from the first source that has it."""
    record = declaration.new()
    for name in fields_of(declaration):
        setattr(record, name, next(getattr(source, name) for source in sources if hasattr(source, name)))
    return record
