"""A model of the public headers, as libclang reads them for one target. Bindings are generated from it."""
from __future__ import annotations

import ctypes
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from clang.cindex import Cursor, CursorKind, Diagnostic, Index, TranslationUnit, TypeKind, conf  # type: ignore
from clang.cindex import Type as ClangType

INCLUDE = Path(__file__).resolve().parents[2] / "include"


@dataclass(frozen=True)
class Named:
    """A type of C's own, such as "double" or "size_t", or a key of one of the Api's dictionaries."""
    name: str


@dataclass(frozen=True)
class Pointer:
    to: Type
    const: bool  # Whether what it points to is const.


@dataclass(frozen=True)
class Array:
    of: Type
    length: int


Type = Named | Pointer | Array

VOID = Named("void")
STRING = Pointer(Named("char"), const=True)


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type


@dataclass(frozen=True)
class Function:
    """A function that the library exports, or the type of a callback."""
    name: str
    comment: str
    result: Type
    parameters: tuple[Parameter, ...]


@dataclass(frozen=True)
class Member:
    name: str
    comment: str
    type: Type
    offset: int  # In bytes, as is every size.
    size: int


@dataclass(frozen=True)
class Struct:
    name: str
    comment: str
    size: int
    alignment: int
    members: tuple[Member, ...]


@dataclass(frozen=True)
class Opaque:
    """A struct whose members only the library knows."""
    name: str
    comment: str


@dataclass(frozen=True)
class Constant:
    name: str
    comment: str
    type: Named  # Its enum, or else one of "int32_t", "uint32_t", "int64_t", "uint64_t", "float" and "double".
    value: int | float


@dataclass(frozen=True)
class Enum:
    """Every enum takes four bytes."""
    name: str
    comment: str
    constants: tuple[Constant, ...]


@dataclass
class Api:
    """Each dictionary is by name, in the order of declaration. Inline functions are left out."""
    functions: dict[str, Function] = field(default_factory=dict)
    # A pointer to a function whose type has no name is entered as STRUCT_MEMBER, such as sward_allocator_release.
    callbacks: dict[str, Function] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    opaques: dict[str, Opaque] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    constants: dict[str, Constant] = field(default_factory=dict)  # Numeric macros, and those of unnamed enums.


def read_api(target: str, include: Path = INCLUDE) -> Api:
    """`target` is a triple of clang's, such as "x86_64-linux-gnu" or "wasm32-wasi"."""
    api = Api()
    unit = parse(target, include)
    cursors = [cursor for cursor in unit.cursor.get_children()
               if cursor.location.file and include in Path(cursor.location.file.name).parents]
    for cursor in cursors:
        declare(api, cursor)
    macros = [cursor for cursor in cursors if is_numeric_macro(cursor)]
    api.constants |= {constant.name: constant for constant in evaluate(macros, target, include)}
    return api


def parse(target: str, include: Path, code: str = "") -> TranslationUnit:
    """Parses `code` after all the public headers. They need no C library, so any target will do."""
    resources = subprocess.check_output(["clang", "-print-resource-dir"], text=True).strip()
    unit = Index.create().parse(
        "api.c", ["-std=c11", f"--target={target}", "-ffreestanding", f"-resource-dir={resources}", f"-I{include}"],
        [("api.c", f"#include <sward/sward.h>\n{code}")], TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
    if errors := [str(found) for found in unit.diagnostics if found.severity >= Diagnostic.Error]:
        raise ValueError("\n".join(errors))
    return unit


def declare(api: Api, cursor: Cursor) -> None:
    """A declaration in a form that is not known here raises an error, so that no binding lacks it."""
    name = cursor.spelling
    if cursor.kind.is_preprocessing():
        return
    if cursor.kind == CursorKind.FUNCTION_DECL:
        if not cursor.is_definition():
            api.functions[name] = function_of(name, cursor, cursor.result_type)
    elif cursor.kind == CursorKind.STRUCT_DECL:
        if cursor.is_definition():
            members = tuple(member_of(api, child) for child in cursor.type.get_fields())
            api.structs[name] = Struct(name, comment_of(cursor), cursor.type.get_size(), cursor.type.get_align(), members)
        elif cursor.get_definition() is None:
            api.opaques[name] = Opaque(name, comment_of(cursor))
    elif cursor.kind == CursorKind.ENUM_DECL:
        constants = tuple(Constant(child.spelling, comment_of(child), Named(name or "int32_t"), child.enum_value)
                          for child in cursor.get_children())
        if name.isidentifier():
            api.enums[name] = Enum(name, comment_of(cursor), constants)
        else:
            api.constants |= {constant.name: constant for constant in constants}
    elif cursor.kind == CursorKind.TYPEDEF_DECL and cursor.underlying_typedef_type.kind == TypeKind.FUNCTIONPROTO:
        api.callbacks[name] = function_of(name, cursor, cursor.underlying_typedef_type.get_result())
    elif cursor.kind != CursorKind.TYPEDEF_DECL or cursor.type.get_canonical().get_declaration().spelling != name:
        raise ValueError(f"{cursor.location.file}:{cursor.location.line}: bindings cannot express {name}")


def function_of(name: str, cursor: Cursor, result: ClangType) -> Function:
    parameters = tuple(Parameter(child.spelling, type_of(child.type))
                       for child in cursor.get_children() if child.kind == CursorKind.PARM_DECL)
    # C passes an array as a pointer to it.
    parameters = tuple(Parameter(p.name, Pointer(p.type, const=False)) if isinstance(p.type, Array) else p
                       for p in parameters)
    return Function(name, comment_of(cursor), type_of(result), parameters)


def member_of(api: Api, cursor: Cursor) -> Member:
    pointee = cursor.type.get_pointee()
    if pointee.kind == TypeKind.FUNCTIONPROTO:
        name = f"{cursor.semantic_parent.spelling}_{cursor.spelling}"
        api.callbacks[name] = function_of(name, cursor, pointee.get_result())
        member_type: Type = Pointer(Named(name), const=False)
    else:
        member_type = type_of(cursor.type)
    return Member(cursor.spelling, comment_of(cursor), member_type, cursor.get_field_offsetof() // 8,
                  cursor.type.get_size())


def type_of(found: ClangType) -> Type:
    if found.kind == TypeKind.POINTER:
        return Pointer(type_of(found.get_pointee()), found.get_pointee().is_const_qualified())
    if found.kind == TypeKind.CONSTANTARRAY:
        return Array(type_of(found.element_type), found.element_count)
    return Named(re.sub(r"\b(const|struct|enum) ", "", found.spelling).replace("_Bool", "bool"))


def is_numeric_macro(cursor: Cursor) -> bool:
    """Leaves out include guards, strings, attributes and the macros that take arguments."""
    if cursor.kind != CursorKind.MACRO_DEFINITION:
        return False
    definition = source_of(cursor)[cursor.extent.start.offset:cursor.extent.end.offset]
    return bool(re.fullmatch(rb"\w+ +([-+*/()<.\s]|\b[\dA-Z]\w*\b)+", definition))


def evaluate(macros: list[Cursor], target: str, include: Path) -> Iterator[Constant]:
    """Has the compiler find the type and the value of each macro."""
    code = "".join(f"const __auto_type value_{macro.spelling} = {macro.spelling};\n" for macro in macros)
    variables = list(parse(target, include, code).cursor.get_children())[-len(macros):]
    for macro, variable in zip(macros, variables):
        found = variable.type.get_canonical()
        if found.kind in (TypeKind.FLOAT, TypeKind.DOUBLE):
            name, value = found.kind.spelling.lower(), value_of(variable, "Double", ctypes.c_double)
        elif "unsigned" in found.spelling:
            name, value = f"uint{8 * found.get_size()}_t", value_of(variable, "Unsigned", ctypes.c_ulonglong)
        else:
            name, value = f"int{8 * found.get_size()}_t", value_of(variable, "LongLong", ctypes.c_longlong)
        yield Constant(macro.spelling, comment_of(macro), Named(name), value)


def value_of(variable: Cursor, kind: str, result: type) -> int | float:
    """Calls libclang's evaluator, which its Python module does not wrap."""
    run = ctypes.CFUNCTYPE(ctypes.c_void_p, Cursor)(("clang_Cursor_Evaluate", conf.lib))
    read = ctypes.CFUNCTYPE(result, ctypes.c_void_p)((f"clang_EvalResult_getAs{kind}", conf.lib))
    value: int | float = read(run(variable))
    return value


def comment_of(cursor: Cursor) -> str:
    """The comment that ends on the line above a declaration, and the one at the end of its line."""
    source = source_of(cursor)
    before = source[:source.rfind(b"\n", 0, cursor.extent.start.offset)].decode()
    above = re.search(r"^ */\*((?:(?!\*/).)*)\*/\Z", before[before.rfind("\n", 0, before.rfind("/*")) + 1:], re.S)
    after = re.match(r"[^\n/]*/\*(.*?)\*/", source[cursor.extent.end.offset:].decode(), re.S)
    return "\n".join(re.sub(r"\n *\* ?", "\n", match[1]).strip() for match in (above, after) if match)


def source_of(cursor: Cursor) -> bytes:
    return Path(cursor.location.file.name).read_bytes()
