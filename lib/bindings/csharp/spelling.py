"""How C's names, types and comments are spelt in C#."""
import html
import re
import textwrap
from collections.abc import Iterable

from api import Api, Array, Named, Pointer, Type

SIZE = Named("size_t")
BOOL = Named("bool")

SCALARS = {"void": "void", "bool": "byte", "char": "byte", "uint8_t": "byte", "int32_t": "int", "uint32_t": "uint",
           "int64_t": "long", "uint64_t": "ulong", "size_t": "nuint", "float": "float", "double": "double"}

# .NET, Unity or Godot has types of these names, so sward's keep their prefix.
TAKEN = {"Action", "Event", "EventType", "Image", "Int16", "List", "Mesh", "Path", "Pose", "Quaternion", "Range",
         "Transform", "Type"}

KEYWORDS = {"base", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string"}


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.lower().removeprefix("sward_").split("_"))


def camel(name: str) -> str:
    return escaped(name[0] + pascal(name)[1:])


def escaped(name: str) -> str:
    return f"@{name}" if name in KEYWORDS else name


def type_name(name: str) -> str:
    return f"Sward{pascal(name)}" if pascal(name) in TAKEN else pascal(name)


def target_of(type: Type) -> str:
    """The name of the type that is left when all pointers and arrays are taken off."""
    return type.name if isinstance(type, Named) else target_of(type.to if isinstance(type, Pointer) else type.of)


def is_value(api: Api, type: Type) -> bool:
    """Whether one blittable type serves both layers. That is so unless it has pointers, text or defaults."""
    if isinstance(type, Array):
        return is_value(api, type.of)
    if isinstance(type, Pointer) or type.name in ("char", "void") or type.name.endswith("_desc"):
        return False
    if type.name in api.structs:
        return all(is_value(api, member.type) for member in api.structs[type.name].members)
    return type.name in SCALARS or type.name in api.enums


def raw_type(api: Api, type: Type) -> str:
    """The blittable type that has the same layout."""
    if isinstance(type, Pointer):
        return "IntPtr" if target_of(type) in api.callbacks else f"{raw_type(api, type.to)}*"
    if isinstance(type, Array):
        if isinstance(type.of, Array):
            return f"{raw_type(api, type.of)}x{type.length}"
        return type_name(f"{raw_type(api, type.of)}{type.length}")
    return SCALARS.get(type.name) or (type_name(type.name) if is_value(api, type) else type.name)


def summary(comment: str) -> list[str]:
    text = re.sub(r"`(.*?)`", r"<c>\1</c>", html.escape(" ".join(comment.split()), quote=False))
    return [f"/// {line}" for line in textwrap.wrap(f"<summary>{text}</summary>", 110)] if text else []


def block(head: str, body: Iterable[str]) -> list[str]:
    return [head, "{", *(f"    {line}".rstrip() for line in body), "}", ""]
