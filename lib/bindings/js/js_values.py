"""How each C type appears in TypeScript: its name, its type and its codec."""
from __future__ import annotations

import os
import re
from dataclasses import dataclass

from api import STRING, VOID, Api, Array, Enum, Named, Pointer, Type

# The codec in scalars.ts, and the typed array.
NUMBERS = {
    "uint8_t": ("uint8", "Uint8Array"), "int32_t": ("int32", "Int32Array"), "uint32_t": ("uint32", "Uint32Array"),
    "size_t": ("uint32", "Uint32Array"), "float": ("float32", "Float32Array"), "double": ("float64", "Float64Array"),
    "int64_t": ("int64", ""), "uint64_t": ("uint64", "BigUint64Array"), "bool": ("bool", ""),
}
# These would hide JavaScript's own names, or the class of a mesh.
RENAMED = {"sward_error": "ErrorInfo", "sward_array": "NamedArray", "sward_mesh": "MeshData"}
# A module has one memory and one thread, so the host can lend it neither.
HOST_SERVICES = {"sward_allocator", "sward_allocator_allocate", "sward_allocator_release", "sward_parallel_for",
                 "sward_task"}
CHAR = Named("char")
SIZE = Named("size_t")


def pascal(name: str) -> str:
    return name.removeprefix("sward_").title().replace("_", "")


def camel(name: str) -> str:
    return lower_first(pascal(name))


def lower_first(name: str) -> str:
    return name[0].lower() + name[1:]


def type_name(name: str) -> str:
    return RENAMED.get(name, pascal(name))


def codec_name(name: str) -> str:
    """`switch` is a keyword."""
    return {"sward_switch": "switchCodec", "sward_mesh": "mesh"}.get(name, lower_first(type_name(name)))


def doc(comment: str, indent: str = "") -> str:
    lines = comment.replace("*/", "* /").splitlines()
    if len(lines) <= 1:
        return "".join(f"{indent}/** {line} */\n" for line in lines)
    return f"{indent}/**\n" + "".join(f"{indent} * {line}".rstrip() + "\n" for line in lines) + f"{indent} */\n"


def keywords(enum: Enum) -> list[str]:
    """SWARD_BODY_BOX is "box". What the constants share is dropped, as is the enum's own name."""
    names = [constant.name.lower() for constant in enum.constants]
    shared = os.path.commonprefix(names).rpartition("_")[0]
    return [re.sub(f"^({enum.name}|{shared})_", "", name) for name in names]


def target_of(found: Type) -> str:
    """The name of a type, or of what it points to."""
    found = found.to if isinstance(found, Pointer) else found
    return found.name if isinstance(found, Named) else ""


@dataclass(frozen=True)
class Values:
    """In generated code, `scalars` and `arrays` are those modules, and `types` has the interfaces."""
    api: Api
    layouts: str  # What goes before the name of a generated codec.
    types: str  # And before that of a generated type.

    @property
    def handles(self) -> list[str]:
        """The types that only the library creates."""
        return [*self.api.opaques, *(name for name in self.api.structs if f"{name}_destroy" in self.api.functions)]

    def is_handle(self, found: Type) -> bool:
        return isinstance(found, Pointer) and isinstance(found.to, Named) and found.to.name in self.handles

    def unwrap(self, found: Type) -> Type:
        """A struct of one member, such as an id, stands for that member."""
        struct = self.api.structs.get(found.name) if isinstance(found, Named) else None
        return struct.members[0].type if struct and len(struct.members) == 1 else found

    def is_scalar(self, found: Type) -> bool:
        """Whether WebAssembly passes it in a register, and not through memory."""
        found = self.unwrap(found)
        return isinstance(found, Pointer) or isinstance(found, Named) and found.name not in self.api.structs

    def is_flat(self, found: Type) -> bool:
        """Whether it is only numbers, none of which may be left out."""
        if isinstance(found, Array):
            return self.is_flat(found.of)
        if isinstance(found, Pointer):
            return False
        members = self.api.structs[found.name].members if found.name in self.api.structs else ()
        return all(member.name not in ("struct_size", "given") and self.is_flat(member.type) for member in members)

    def raw_type(self, found: Type) -> str:
        found = self.unwrap(found)
        return "void" if found == VOID else "bigint" if found in (Named("int64_t"), Named("uint64_t")) else "number"

    def codec(self, found: Type) -> str:
        found = self.unwrap(found)
        if isinstance(found, Array):
            return f"arrays.chars({found.length})" if found.of == CHAR else f"arrays.fixed({self.codec(found.of)}, {found.length})"
        if isinstance(found, Named):
            if found == VOID:
                return "arrays.raw"
            return f"scalars.{NUMBERS[found.name][0]}" if found.name in NUMBERS else self.layouts + codec_name(found.name)
        if found == STRING:
            return "scalars.text"
        if self.is_handle(found):
            return f"scalars.handle('{target_of(found)}')"
        if found.to == VOID:
            return "scalars.uint32"
        if found.const and target_of(found) in self.api.structs:
            return f"scalars.pointer({self.codec(found.to)})"
        raise ValueError(f"JavaScript cannot express {found}")

    def type(self, found: Type) -> str:
        if isinstance(found, Array):
            return "string" if found.of == CHAR else f"[{', '.join([self.type(found.of)] * found.length)}]"
        if isinstance(found, Pointer):
            if self.is_handle(found):
                return pascal(target_of(found))
            return "string" if found == STRING else "number" if found.to == VOID else self.type(found.to)
        if found.name in NUMBERS:
            return {"bool": "boolean", "uint64_t": "bigint"}.get(found.name, "number")
        return self.types + type_name(found.name)

    def array_type(self, of: Type) -> str:
        """The type of an array that is copied out."""
        of = self.unwrap(of)
        typed = "Uint8Array" if of == VOID else NUMBERS.get(of.name, ("", ""))[1] if isinstance(of, Named) else ""
        return f"{typed}<ArrayBuffer>" if typed else f"{self.type(of)}[]"
