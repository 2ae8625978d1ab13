"""Generates mirrors: managed copies of the structs that have pointers or defaults, with strings and arrays."""
from collections.abc import Iterator
from dataclasses import dataclass, field

from api import STRING, VOID, Api, Member, Named, Pointer, Struct, Type
from spelling import BOOL, SIZE, block, escaped, is_value, pascal, raw_type, summary, target_of, type_name

BY_HAND = {"sward_area"}

# Members that the code written by hand fills in, or that only the raw layer offers. So are all callbacks.
LEFT_OUT = {"struct_size", "reserved", "allocator", "context", "decode_context", "parallel_context", "progress_context",
            "buffer", "stride", "row_stride", "capacity", "text_size", "data"}

# An array's length is in the member after it, or else in `count`. These are the exceptions.
LENGTH_MEMBERS = {"sward_mesh.vertices": "vertex_count", "sward_mesh.indices": "index_count",
                  "sward_mesh.sections": "section_count", "sward_mesh.parts": "part_count"}
GRIDS = {"sward_terrain_desc.heights": "(nuint)((long)native.columns * native.rows)",
         "sward_section_texture.pixels": "(nuint)(4L * native.width * native.height)"}
TRIPLES = {"sward_geometry_desc.points", "sward_geometry_desc.triangles"}

# A size_t of one of these names indexes or counts a span, and so is an int. Any other is a long.
INDICES = {"index", "row", "count", "affected"}


@dataclass(frozen=True)
class Conversion:
    """A managed type, and the expressions that turn `{}` into C's form and back."""
    type: str
    pack: str = "{}"
    unpack: str = "{}"


@dataclass
class Mirrors:
    api: Api
    wanted: list[str] = field(default_factory=list)  # The structs that conversions have named so far.

    def conversion(self, type: Type, name: str = "") -> Conversion:
        """Converts one value. `name` is that of its member or parameter."""
        managed = type_name(target_of(type))
        if type == STRING:
            return Conversion("string?", "scratch.Copy({})", "Copies.Text({})")
        if type == BOOL:
            return Conversion("bool", "(byte)({} ? 1 : 0)", "{} != 0")
        if type == SIZE:
            return Conversion("int", "(nuint){}", "Copies.Index({})") if name in INDICES else \
                Conversion("long", "(nuint){}", "(long){}")
        if is_value(self.api, type):
            return Conversion(raw_type(self.api, type))
        if isinstance(type, Named) and type.name in self.api.structs:
            if type.name not in (*self.wanted, *BY_HAND):
                self.wanted.append(type.name)
            return Conversion(managed, "{}.Pack(scratch)", f"new {managed}({{}})")
        if isinstance(type, Pointer) and target_of(type) in self.api.opaques:
            access = "ConstPointer" if type.const else "Pointer"
            return Conversion(f"{managed}?", f"{{0}} is null ? null : {{0}}.{access}", "null")
        if isinstance(type, Pointer) and self.is_class(target_of(type)):
            one = self.conversion(type.to)
            return Conversion(f"{managed}?", f"{{0}} is null ? null : scratch.CopyOne({one.pack.format('{0}')})",
                              f"{{0}} == null ? null : {one.unpack.format('*{0}')}")
        raise ValueError(f"C# has no rule for {name or 'a value'} of {type}")

    def is_class(self, name: str) -> bool:
        """A mirror with defaults is a class, since C# can make a struct without running its constructor."""
        return name in self.api.structs and self.api.structs[name].members[0].name == "struct_size"

    def initializer(self, name: str) -> str | None:
        function = f"{name.removesuffix('_desc')}_init"
        return function if function in self.api.functions and self.is_class(name) else None

    def blank(self, type: Type, variable: str) -> list[str]:
        """Declares a native variable that is ready to be filled in."""
        raw, init = raw_type(self.api, type), self.initializer(target_of(type))
        if init and isinstance(type, Named):
            return [f"{raw} {variable};", f"{init}(&{variable}, (nuint)sizeof({raw}));"]
        return [f"{raw} {variable} = default;"]

    def generate(self) -> Iterator[str]:
        for name in self.wanted:  # The list grows as members name further structs.
            struct = self.api.structs[name]
            kind = "sealed unsafe partial class" if self.is_class(name) else "unsafe partial struct"
            yield from summary(struct.comment) + block(f"public {kind} {type_name(name)}", self.body(struct))

    def body(self, struct: Struct) -> Iterator[str]:
        name = type_name(struct.name)
        lengths = {member.name: length for member in struct.members if (length := length_member(struct, member))}
        packs: list[str] = []
        array_packs: list[str] = []  # These come last, since a grid's length is in other members.
        unpacks: list[str] = []
        for member in struct.members:
            if member.name in (*LEFT_OUT, *lengths.values()) or target_of(member.type) in self.api.callbacks:
                continue
            managed, native = pascal(member.name), f"native.{escaped(member.name)}"
            if member.name in lengths or f"{struct.name}.{member.name}" in GRIDS:
                conversion, lines = self.array(struct, member, lengths)
                array_packs += [*lines, f"{native} = {conversion.pack.format(managed)};"]
            else:
                conversion = self.conversion(member.type, member.name)
                packs.append(f"{native} = {conversion.pack.format(managed)};")
            unpacks.append(f"{managed} = {conversion.unpack.format(native)};")
            yield from [*summary(member.comment), f"public {conversion.type} {managed};"]

        yield ""
        if self.initializer(struct.name):
            yield from [*summary("Starts with the defaults."), f"public {name}() : this(Blank()) {{ }}", ""]
        yield from block(f"internal {name}({struct.name} native)", unpacks)
        yield from block(f"internal {struct.name} Pack(Scratch scratch)",
                         ["var native = Blank();", *packs, *array_packs, "PackRest(ref native, scratch);", "return native;"])
        yield from block(f"internal static {struct.name} Blank()", [*self.blank(Named(struct.name), "native"), "return native;"])
        yield f"partial void PackRest(ref {struct.name} native, Scratch scratch);"

    def array(self, struct: Struct, member: Member, lengths: dict[str, str]) -> tuple[Conversion, list[str]]:
        """Converts an array. The statements set its length, or check it if another member has set that."""
        assert isinstance(member.type, Pointer)
        key, managed = f"{struct.name}.{member.name}", pascal(member.name)
        length = GRIDS.get(key) or f"native.{lengths[member.name]}"
        per_item, lines = 3 if key in TRIPLES else 1, []
        if member.name in lengths and member.name == next(name for name in lengths if lengths[name] == lengths[member.name]):
            lines.append(f"{length} = (nuint)({managed}?.Length ?? 0) / {per_item};")
        length += f" * {per_item}"
        lines.append(f'Require.Length({managed}, {length}, "{type_name(struct.name)}.{managed}");')

        element = Named("uint8_t") if member.type.to == VOID else member.type.to
        raw, one = raw_type(self.api, element), self.conversion(element)
        if is_value(self.api, element):
            return Conversion(f"{raw}[]?", "scratch.Copy({})", f"Copies.Array(({raw}*){{}}, {length})"), lines
        if element == STRING:
            return Conversion("string?[]?", "scratch.Copy({})", f"Copies.Texts({{}}, {length})"), lines
        return Conversion(f"{one.type}[]?", "scratch.Copy({}, static (item, scratch) => item.Pack(scratch))",
                          f"Copies.Array({{}}, {length}, static item => new {one.type}(item))"), lines


def length_member(struct: Struct, member: Member) -> str | None:
    if not isinstance(member.type, Pointer) or member.type == STRING or member.name in LEFT_OUT:
        return None
    sizes = [other for other in struct.members if other.type == SIZE]
    candidates = [other for other in sizes if other.offset == member.offset + member.size]
    candidates += [other for other in sizes if other.name == "count"]
    return LENGTH_MEMBERS.get(f"{struct.name}.{member.name}") or next((other.name for other in candidates), None)
