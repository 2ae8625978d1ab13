"""Writes types.ts, with the constants, enums and interfaces, and layouts.ts, with their codecs."""
from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from api import STRING, VOID, Api, Enum, Member, Named, Pointer, Struct
from js_calls import callback_type, callbacks_of
from js_values import HOST_SERVICES, SIZE, Values, codec_name, doc, keywords, target_of, type_name

# The rest of this section is what the headers say only in their comments. A {name} is another member's value.

# Pointers to numbers whose codec and length follow from other members: the type, and then that pair.
SHAPES = {
    "sward_terrain_desc.heights": ("Float32Array", "[scalars.float32, {columns} * {rows}]"),
    "sward_image.samples": ("Uint8Array | Uint16Array",
                            "[{bits} > 8 ? scalars.uint16 : scalars.uint8, {columns} * {rows} * {channels}]"),
    "sward_section_texture.pixels": ("Uint8Array", "[scalars.uint8, 4 * {width} * {height}]"),
    "sward_column.data": ("TypedArray", "[scalars[{type}], {count}]"),
    "sward_array.data": ("TypedArray", "[scalars[{type}], {rows} * Math.max({columns}, 1)]"),
}
# The sizes of the buffers that the library writes to.
BUFFERS = {
    "sward_instances_desc.buffer": "{capacity} * {stride}",
    "sward_texture_desc.buffer": "({height} - 1) * Math.max({row_stride}, {width} * {stride}) + {width} * {stride}",
}
# Arrays whose count is of groups of values.
GROUPS = {"sward_geometry_desc.points": 3, "sward_geometry_desc.triangles": 3, "sward_image.palette": 4}
# An area with no kind would silently be the whole world.
REQUIRED = {"sward_area": "kind"}


@dataclass(frozen=True)
class Property:
    """A member as JavaScript sees it."""
    name: str
    comment: str
    type: str
    member: str  # Its Member, from structs.ts.
    is_optional: bool = False


def count_of(struct: Struct, array: Member) -> Member | None:
    """`points` is counted by `point_count`, `points_count`, `points_size`, or else by `count` or `size`."""
    singular = re.sub("s$", "", re.sub("ices$", "ex", array.name))
    sizes = {member.name: member for member in struct.members if member.type == SIZE}
    names = [f"{singular}_count", f"{array.name}_count", f"{array.name}_size"]
    if array.type != STRING:
        names += ["count", "size"]
    is_array = isinstance(array.type, Pointer) and array.type.const and f"{struct.name}.{array.name}" not in SHAPES
    return next((sizes[name] for name in names if is_array and name in sizes), None)


def property_of(values: Values, struct: Struct, member: Member) -> Property:
    def make(type: str, function: str, *arguments: object, is_optional: bool = False) -> Property:
        code = f"structs.{function}({', '.join(map(str, (member.offset, *arguments)))})"
        return Property(member.name, member.comment, type, code, is_optional)

    path, found = f"{struct.name}.{member.name}", member.type
    if path in SHAPES:
        return make(SHAPES[path][0], "shaped", derived(values, struct, SHAPES[path][1]))
    if path in BUFFERS:
        return make("ArrayBufferView", "buffer", derived(values, struct, BUFFERS[path]), is_optional=True)
    if (name := target_of(found)) in values.api.callbacks:
        context = next(other for other in struct.members if other.name.endswith("context"))
        return make(type_name(name), "callback", f"'{name}'", f"(exports) => exports.address_of_{name}()",
                    context.offset, is_optional=True)
    if isinstance(found, Pointer) and (count := count_of(struct, member)):
        if found == STRING:
            return make("string", "countedText", count.offset, is_optional=True)
        return make(values.array_type(found.to), "counted", values.codec(found.to), count.offset, GROUPS.get(path, 1))
    if isinstance(found, Pointer) and found.to == VOID:
        raise ValueError(f"{path}: JavaScript needs to know its length")
    # Only a description has strings that may be NULL.
    is_optional = isinstance(found, Pointer) and (found != STRING or bool(init_of(values.api, struct)))
    return make(values.type(found), "field", values.codec(found), is_optional=is_optional)


def derived(values: Values, struct: Struct, formula: str) -> str:
    def read(match: re.Match[str]) -> str:
        member = next(member for member in struct.members if member.name == match[1])
        return f"{values.codec(member.type)}.read(heap, at + {member.offset})"

    return "(heap, at) => " + re.sub(r"\{(\w+)\}", read, formula)


def properties_of(values: Values, struct: Struct) -> Iterator[Property]:
    counts = [count_of(struct, member) for member in struct.members]
    for member in struct.members:
        if not (member in counts or member.name in ("struct_size", "reserved") or member.name.endswith("context")
                or target_of(member.type) in HOST_SERVICES):
            yield property_of(values, struct, member)
    if struct.name == "sward_area":
        # sward_mask_area keeps the id where a polygon has its count.
        offset = next(member.offset for member in struct.members if member.name == "polygon_count")
        is_mask = derived(values, struct, "{kind} === 'mask'")
        yield Property("mask", "The mask's id.", "MaskId",
                       f"structs.when({is_mask}, structs.field({offset}, scalars.uint32))", is_optional=True)


def init_of(api: Api, struct: Struct) -> str:
    name = struct.name.removesuffix("_desc") + "_init"
    return name if name in api.functions and target_of(api.functions[name].parameters[0].type) == struct.name else ""


def structs_of(api: Api) -> list[Struct]:
    return [struct for struct in api.structs.values() if struct.name not in HOST_SERVICES]


def enum_type(enum: Enum) -> str:
    name = type_name(enum.name)
    rows = "".join(f"{doc(constant.comment, '    ')}    {keyword}: {constant.value},\n"
                   for keyword, constant in zip(keywords(enum), enum.constants))
    return (f"/** The number that stands for each {name} in a column. */\nexport const {name} = {{\n{rows}}} as const;\n"
            f"{doc(enum.comment)}export type {name} = keyof typeof {name};\n")


def struct_type(values: Values, struct: Struct) -> str:
    name = type_name(struct.name)
    if len(struct.members) == 1:
        return f"{doc(struct.comment)}export type {name} = {values.type(struct.members[0].type)};\n"
    rows = "".join(f"{doc(found.comment, '    ')}    {found.name}{'?' * found.is_optional}: {found.type};\n"
                   for found in properties_of(values, struct))
    return f"{doc(struct.comment)}export interface {name} {{\n{rows}}}\n"


def struct_layout(values: Values, struct: Struct) -> str:
    # A shape or a size comes from other members, so those are written first.
    found = sorted(properties_of(values, struct), key=lambda p: f"{struct.name}.{p.name}" in SHAPES | BUFFERS)
    rules = []
    if init := init_of(values.api, struct):
        rules.append(f"init: (exports, at) => exports.{init}(at, {struct.size})")
    if struct.members[0].name == "struct_size":
        rules.append("isSized: true")
    if values.is_flat(Named(struct.name)):
        rules.append("isFlat: true")
    if struct.name in REQUIRED:
        rules.append(f"required: '{REQUIRED[struct.name]}'")
    rows = "".join(f"    {p.name}: {p.member},\n" for p in found)
    return (f"export const {codec_name(struct.name)} = structs.struct<types.{type_name(struct.name)}>()"
            f"({struct.size}, {{\n{rows}}}, {{ {', '.join(rules)} }});\n")


def write_types(api: Api) -> str:
    values = Values(api, layouts="", types="")
    return "\n".join([
        "import type { TypedArray } from '../given.js';\nimport type { Storage } from '../storage.js';\n"
        "import type { Reply } from './calls.js';\n",
        *(f"{doc(constant.comment)}export const {name.removeprefix('SWARD_')} = {constant.value!r};\n"
          for name, constant in api.constants.items()),
        *map(enum_type, api.enums.values()),
        *(struct_type(values, struct) for struct in structs_of(api)),
        *(callback_type(values, callback) for callback in callbacks_of(api))])


def write_layouts(api: Api) -> str:
    values = Values(api, layouts="", types="")
    return "\n".join([
        "".join(f"import * as {name} from '../{name}.js';\n" for name in ("arrays", "scalars", "structs"))
        + "import * as types from './types.js';\n",
        "".join(f"export const {codec_name(name)} = scalars.enumeration(types.{type_name(name)});\n" for name in api.enums),
        *(struct_layout(values, struct) for struct in structs_of(api) if len(struct.members) > 1)])
