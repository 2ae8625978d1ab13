"""Generates the raw layer: every function, struct, enum and constant, as C lays it out."""
from collections.abc import Iterator

from api import Api, Array, Constant, Enum, Function, Member, Named, Struct, Type
from spelling import BOOL, SCALARS, block, camel, escaped, is_value, pascal, raw_type, summary, type_name

LAYOUT = "[StructLayout(LayoutKind.Sequential)]"
UNUSED_MEMBERS = {"struct_size", "reserved", "unused"}
SIZE_MAX = 2**64 - 1


def native(api: Api) -> Iterator[str]:
    """What needs unsafe code. It keeps C's names."""
    for opaque in api.opaques.values():
        yield from [*summary(opaque.comment), f"public struct {opaque.name} {{ }}", ""]
    for struct in api.structs.values():
        if not is_value(api, Named(struct.name)):
            yield from [*summary(struct.comment), LAYOUT]
            yield from block(f"public unsafe struct {struct.name}", raw_members(api, struct))
    for callback in api.callbacks.values():
        yield from [*summary(callback.comment), "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
                    f"public unsafe delegate {signature(api, callback)};", ""]
    yield from summary("Every function of the C library. A C `bool` is a `byte` here.")
    yield from block("public static unsafe class NativeMethods", imports(api))


def values(api: Api) -> Iterator[str]:
    """What the idiomatic layer uses as it is."""
    yield from block("public static class Constants", (line for c in api.constants.values() for line in constant(c)))
    for enum in api.enums.values():
        yield from summary(enum.comment) + block(f"public enum {type_name(enum.name)}", enumerators(enum))
    for array in dict.fromkeys(array for struct in api.structs.values() for member in struct.members
                               for array in arrays_in(member.type) if is_value(api, array)):
        yield from [LAYOUT, *block(f"public record struct {raw_type(api, array)}", elements(api, array))]
    for struct in api.structs.values():
        if is_value(api, Named(struct.name)):
            yield from [*summary(struct.comment), LAYOUT]
            yield from block(f"public partial record struct {type_name(struct.name)}", value_members(api, struct))


def signature(api: Api, function: Function) -> str:
    parameters = ", ".join(f"{raw_type(api, p.type)} {escaped(p.name)}" for p in function.parameters)
    return f"{raw_type(api, function.result)} {function.name}({parameters})"


def imports(api: Api) -> Iterator[str]:
    for function in api.functions.values():
        yield from summary(function.comment)
        yield '[DllImport("sward", CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]'
        yield from [f"public static extern {signature(api, function)};", ""]


def raw_members(api: Api, struct: Struct) -> Iterator[str]:
    for member in struct.members:
        yield from summary(member.comment)
        if isinstance(member.type, Array) and member.type.of == Named("char"):
            yield f"public fixed byte {member.name}[{member.type.length}];"
        else:
            yield f"public {raw_type(api, member.type)} {escaped(member.name)};"


def value_members(api: Api, struct: Struct) -> Iterator[str]:
    for member in struct.members:
        yield from value_member(api, member)
    if struct.members[0].name != "struct_size":
        used = [member for member in struct.members if member.name not in UNUSED_MEMBERS]
        yield from constructor(type_name(struct.name), {
            member.name: "bool" if member.type == BOOL else raw_type(api, member.type) for member in used})


def value_member(api: Api, member: Member) -> list[str]:
    type, field = raw_type(api, member.type), camel(member.name)
    if member.name in UNUSED_MEMBERS:
        return [f"private {type} {field};"]
    if member.type == BOOL:
        return [f"private byte {field};", *summary(member.comment), f"public bool {pascal(member.name)} "
                f"{{ readonly get => {field} != 0; set => {field} = (byte)(value ? 1 : 0); }}"]
    return [*summary(member.comment), f"public {type} {pascal(member.name)};"]


def constructor(name: str, types: dict[str, str]) -> list[str]:
    parameters = ", ".join(f"{type} {camel(member)}" for member, type in types.items())
    return ["", *block(f"public {name}({parameters}) : this()", (f"{pascal(member)} = {camel(member)};" for member in types))]


def arrays_in(type: Type) -> list[Array]:
    return [*arrays_in(type.of), type] if isinstance(type, Array) else []


def elements(api: Api, array: Array) -> Iterator[str]:
    """C# has no array of a fixed size that safe code can use, so each size is a struct."""
    type, indices = raw_type(api, array.of), range(array.length)
    yield from (f"public {type} Item{i};" for i in indices)
    yield from constructor(raw_type(api, array), {f"item{i}": type for i in indices})
    cases = "".join(f"{i} => Item{i}, " for i in indices)
    yield f"public readonly {type} this[int index] => index switch {{ {cases}_ => throw new IndexOutOfRangeException() }};"


def enumerators(enum: Enum) -> Iterator[str]:
    """Drops the word that the constants start with, as in SWARD_BODY_BOX."""
    words = enum.constants[0].name.split("_")
    prefix = f"SWARD_{words[1]}_" if len(words) > 2 else "SWARD_"
    for item in enum.constants:
        yield from [*summary(item.comment), f"{pascal(item.name.removeprefix(prefix))} = {item.value},"]


def constant(item: Constant) -> list[str]:
    # The idiomatic layer gives a row as an int, in which SIZE_MAX is -1.
    type, value = ("int", -1) if item.value == SIZE_MAX else (SCALARS[item.type.name], item.value)
    return [*summary(item.comment), f"public const {type} {pascal(item.name)} = {value}{'f' * (type == 'float')};"]
