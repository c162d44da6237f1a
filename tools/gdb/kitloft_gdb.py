"""Pretty printers for Kitloft's Entity and Handle. In gdb or a .gdbinit: source PATH/kitloft_gdb.py

They read memory and call nothing, so they work on a core file, and with a Kitloft that was built without -g.
"""

from typing import Iterator, Optional, Union

import gdb
import gdb.printing


def atomic_value(atomic: gdb.Value, type_name: str) -> gdb.Value:
    """A lock-free std::atomic is its value, whatever the standard library calls the member."""
    base = gdb.lookup_type(type_name.rstrip("*"))
    held = base.pointer() if type_name.endswith("*") else base
    return atomic.address.reinterpret_cast(held.pointer()).dereference()


class EntityPrinter:
    """Spells an entity as Kitloft's messages do: 41v2 is the second to have slot 41."""

    def __init__(self, value: gdb.Value) -> None:
        self._index = int(value["index_"])
        self._generation = int(value["generation_"])

    def to_string(self) -> str:
        return f"Entity {self._index}v{self._generation}" if self._index != 0 else "Entity (none)"


class HandlePrinter:
    """Shows the path, state, version and number of handles, and a ready asset as a child."""

    def __init__(self, value: gdb.Value, asset_type: Optional[gdb.Type]) -> None:
        self._slot = value["slot_"]
        self._asset_type = asset_type
        self._name = "AnyHandle" if asset_type is None else f"Handle<{asset_type}>"

    def _address(self) -> gdb.Value:
        return atomic_value(self._slot["value"], "void*")

    def _describe(self) -> str:
        path = self._slot["path"].string("utf-8", "replace")
        if int(self._address()) != 0:
            state = f"ready, version {int(atomic_value(self._slot['version'], 'unsigned int'))}"
        else:
            state = "failed" if atomic_value(self._slot["failed"], "bool") else "loading"
        handles = int(atomic_value(self._slot["handles"], "unsigned int"))
        return f'"{path}" ({state}, {handles} handle{"" if handles == 1 else "s"})'

    def to_string(self) -> str:
        if int(self._slot) == 0:
            return f"{self._name} (empty)"
        try:
            return f"{self._name} {self._describe()}"
        except gdb.MemoryError:
            # A local variable before its constructor has run, most often.
            return f"{self._name} (invalid: {int(self._slot):#x})"

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        if self._asset_type is None or int(self._slot) == 0:
            return
        try:
            if int(self._address()) != 0:
                yield "asset", self._address().cast(self._asset_type.pointer()).dereference()
        except gdb.MemoryError:
            return


class KitloftPrinters(gdb.printing.PrettyPrinter):
    def __init__(self) -> None:
        super().__init__("kitloft")

    def __call__(self, value: gdb.Value) -> Union[EntityPrinter, HandlePrinter, None]:
        if value.type.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
            return None  # gdb asks again, with what it refers to.
        plain = value.type.unqualified().strip_typedefs()
        tag = plain.tag or ""
        if tag == "kitloft::Entity":
            return EntityPrinter(value)
        if tag == "kitloft::AnyHandle":
            return HandlePrinter(value, None)
        if tag.startswith("kitloft::Handle<") and tag.endswith(">"):
            return HandlePrinter(value, plain.template_argument(0))
        return None


gdb.printing.register_pretty_printer(gdb.current_objfile(), KitloftPrinters(), replace=True)
