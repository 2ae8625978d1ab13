"""Writes calls.ts, with a method for each public function, and what lets the library call back."""
from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from api import STRING, VOID, Api, Function, Named, Parameter, Pointer
from js_values import CHAR, HOST_SERVICES, SIZE, Values, camel, doc, pascal, target_of, type_name

# The classes that have methods of their own in src/, over a generated base.
EXTENDED = ("sward_world", "sward_mesh", "sward_storage")
STATUS = Named("sward_status")
BOOL = Named("bool")

# The lengths of the results that the headers give only in their comments.
LENGTHS = {
    "sward_save.buffer": "exports.sward_save_size(this.address) >>> 0",
    "sward_text_printable.out": "4 * new TextEncoder().encode(text).length + 1",
    "sward_trace_matches.tables": "4096",
}


@dataclass
class Method:
    """The parts of a method, which grow as the function's parameters are read."""
    inputs: list[tuple[str, str, bool]] = field(default_factory=list)  # Name, type, and whether it may be left out.
    before: list[str] = field(default_factory=list)  # Statements.
    arguments: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    outputs: dict[str, tuple[str, str]] = field(default_factory=dict)  # By name: the type, and an expression.
    collected: tuple[str, str] | None = None  # The type and codec of results that take a capacity.

    def prepare(self, name: str, expression: str) -> str:
        self.before.append(f"const {name}_ = {expression};")
        return f"{name}_"


def callbacks_of(api: Api) -> list[Function]:
    return [callback for name, callback in api.callbacks.items() if name not in HOST_SERVICES]


def takes_storage(function: Function) -> bool:
    return function.name.endswith("_in") and any(target_of(p.type) == "sward_storage" for p in function.parameters)


def functions_of(api: Api) -> list[Function]:
    """There is no disk, so a function that has a variant for a storage is replaced by that variant."""
    variants = {function.name.removesuffix("_in") for function in api.functions.values() if takes_storage(function)}
    return [function for name, function in api.functions.items() if name not in variants]


def owner_of(values: Values, function: Function) -> str:
    """A function is a method of its first parameter, if that is a handle."""
    first = function.parameters[:1]
    return target_of(first[0].type) if first and values.is_handle(first[0].type) else ""


def is_destructor(function: Function) -> bool:
    return function.name.endswith(("_destroy", "_discard"))


def is_length(parameters: list[Parameter]) -> bool:
    """Whether the first of these is the length of the array before it."""
    return bool(parameters) and parameters[0].type == SIZE and bool(re.search("(count|size)$", parameters[0].name))


def add_input(values: Values, method: Method, parameter: Parameter, rest: list[Parameter], comment: str) -> None:
    found, name = parameter.type, camel(parameter.name)
    name = "namedArrays" if name == "arrays" else name  # That is a module's name.
    key = "''" if name == "desc" else f"'{name}'"
    if isinstance(found, Pointer) and found != STRING and not values.is_handle(found) and is_length(rest):
        rest.pop(0)
        given = "Uint8Array | string" if found.to == VOID else f"Given<{values.array_type(found.to)}>"
        method.inputs.append((name, given, False))
        span = method.prepare(name, f"arrays.writeArray(call, {values.codec(found.to)}, {name}, {key})")
        method.arguments += [f"{span}.address", f"{span}.length"]
        if not found.const:
            method.after.append(f"Object.assign({name}, arrays.readArray(call.heap, {values.codec(found.to)}, "
                                f"{span}.address, {span}.length));")
        return

    is_struct = target_of(found) in values.api.structs and not values.is_handle(found)
    is_optional = is_struct and isinstance(found, Pointer) and found.const
    is_nullable = values.is_handle(found) and f"NULL `{parameter.name}`" in comment
    target = found.to if is_struct and isinstance(found, Pointer) else found
    given = values.type(target)
    if is_struct and not values.is_flat(target) or given == "bigint":
        given = f"Given<{given}>"
    method.inputs.append((name, given, is_optional or is_nullable))
    codec = values.codec(target)
    raw = f"{codec if values.is_scalar(target) else f'scalars.pointer({codec})'}.toRaw(call, {name}, {key})"
    if is_optional or is_nullable:
        raw = f"{name} === undefined ? {f'{codec}.create(call)' if is_optional else 0} : {raw}"
    method.arguments.append(method.prepare(name, raw))
    if is_struct and isinstance(found, Pointer) and not found.const:
        method.after.append(f"Object.assign({name}, {codec}.read(call.heap, {name}_));")
        method.outputs["updated"] = (values.type(target), f"{name} as {values.type(target)}")


def add_output(values: Values, method: Method, function: Function, parameter: Parameter, rest: list[Parameter]) -> None:
    assert isinstance(parameter.type, Pointer)
    target, name = parameter.type.to, camel(parameter.name)
    length = LENGTHS.get(f"{function.name}.{parameter.name}")
    if function.result == VOID and any(other.name == "count" for other in function.parameters):
        length = next(argument for argument in method.arguments if argument.endswith(".length"))

    if [other.name for other in rest[:2]] == ["capacity", "count"]:
        del rest[:2]
        method.collected = (values.array_type(target), values.codec(target))
        method.arguments += ["at", "capacity", "count"]
    elif length:
        length, codec = method.prepare("length", length), values.codec(VOID if target == CHAR else target)
        method.arguments.append(at := method.prepare(name, f"call.allocate({length} * {codec}.size)"))
        if is_length(rest):
            rest.pop(0)
            method.arguments.append(length)
        method.outputs[name] = (("string", f"scalars.readText(call.heap, {at})") if target == CHAR else
                                (type := values.array_type(target), f"arrays.readArray<{type}>(call.heap, {codec}, {at}, {length})"))
    elif target in (VOID, CHAR) or is_length(rest):
        raise ValueError(f"{function.name}: JavaScript needs to know the length of {parameter.name}")
    elif values.is_handle(target):
        kind = target_of(target)
        # What is still being written belongs to its storage.
        owner = ", this" if f"{kind}_discard" in values.api.functions else ""
        method.arguments.append(at := method.prepare(name, "call.allocate(scalars.uint32.size)"))
        method.outputs[name] = (pascal(kind), f"call.adopt<{pascal(kind)}>('{kind}', scalars.uint32.read(call.heap, {at}){owner})")
    else:
        codec = values.codec(target)
        method.arguments.append(at := method.prepare(
            name, f"call.allocate({codec}.size)" if values.is_flat(target) else f"{codec}.create(call)"))
        method.outputs[name] = (values.type(target), f"{codec}.read(call.heap, {at}) as {values.type(target)}")


def read_parameters(values: Values, function: Function) -> Method:
    method, rest = Method(), list(function.parameters)
    if owner_of(values, function):
        owner = rest.pop(0).type
        lend = "lend" if isinstance(owner, Pointer) and owner.const else "lendToChange"
        method.arguments.append(method.prepare("self", f"this.{lend}(call)"))
    while rest:
        parameter = rest.pop(0)
        found, target = parameter.type, target_of(parameter.type)
        is_written = isinstance(found, Pointer) and not found.const and not values.is_handle(found)
        # These the library reads before it writes them.
        is_updated = target == "sward_error" or parameter == function.parameters[0] and target in values.api.structs
        if target == "sward_error" and function.result == STATUS:
            method.arguments.append("call.error")
        elif target in HOST_SERVICES:
            method.arguments.append("0")
        elif target in values.api.callbacks:
            rest.pop(0)
            method.inputs.append((parameter.name, values.type(Named(target)), False))
            context = method.prepare(parameter.name, f"call.register('{target}', {parameter.name}, '{parameter.name}')")
            method.arguments += [f"exports.address_of_{target}()", context]
        elif is_written and not is_updated:
            add_output(values, method, function, parameter, rest)
        else:
            add_input(values, method, parameter, rest, function.comment)
    return method


def finish(values: Values, function: Function, method: Method) -> tuple[str, list[str]]:
    """Returns the method's type, and the statements that make the call and return its result."""
    result, outputs = function.result, list(method.outputs.items())
    if not values.is_scalar(result):
        method.arguments.insert(0, method.prepare("result", f"call.allocate({values.codec(result)}.size)"))
    invoke = f"exports.{function.name}({', '.join(method.arguments)})"
    if method.collected:
        return method.collected[0], [f"return arrays.collect(call, {method.collected[1]}, (at, capacity, count) => call.check({invoke}));"]
    if function.name.endswith("_finish"):
        return "void", [f"const status = {invoke};", "this.forget();", "call.check(status);"]

    is_lookup = result == BOOL and bool(outputs) and outputs[0][1][0] != "string"
    if is_lookup:
        first = f"if (!{invoke}) return undefined;"
    elif result == STATUS:
        first = f"call.check({invoke});"
    elif result in (VOID, Pointer(CHAR, const=False)):
        first = f"{invoke};"
    else:
        first, type = f"const result = {invoke};", values.type(result)
        value = f"{values.codec(result)}.fromRaw(call.heap, result)"
        if not values.is_scalar(result):
            first, value = f"{invoke};", f"{values.codec(result)}.read(call.heap, result_)"
        elif isinstance(result, Pointer):
            type, value = (f"{type} | undefined", value) if "NULL" in function.comment else (type, f"{value} as {type}")
        outputs = [("result", (type, value)), *(output for output in outputs if output[0] != "updated")]

    type, value = outputs[0][1] if outputs else ("void", "")
    if len(outputs) > 1:
        type, value = ("{ " + ", ".join(f"{name}: {pair[i]}" for name, pair in outputs) + " }" for i in (0, 1))
    return type + " | undefined" * is_lookup, [first, *method.after, *([f"return {value};"] if value else [])]


def method_of(values: Values, function: Function) -> str:
    name, comment = function.name, function.comment
    if takes_storage(function):
        name = name.removesuffix("_in")
        comment = values.api.functions[name].comment
    if name.endswith("_init"):
        struct = Named(target_of(function.parameters[0].type))
        name, comment, signature = name.removesuffix("init") + "defaults", "Returns the defaults.", ""
        type, body = values.type(struct), [f"return {values.codec(struct)}.read(call.heap, {values.codec(struct)}.create(call));"]
    else:
        method = read_parameters(values, function)
        type, body = finish(values, function, method)
        signature, body = signature_of(method), method.before + body
    return (doc(f"{comment}\n\nIn C, this is {function.name}.".strip(), "    ")
            + f"    {camel(name.removeprefix(owner_of(values, function) + '_'))}({signature}): {type} {{\n"
            + "        return this.runtime.call((call, exports) => {\n"
            + "".join(f"            {line}\n" for line in body) + "        });\n    }\n")


def signature_of(method: Method) -> str:
    return ", ".join(f"{name}?: {type}" if all(later[2] for later in method.inputs[i:])
                     else f"{name}: {type}{' | undefined' * is_optional}"
                     for i, (name, type, is_optional) in enumerate(method.inputs))


def class_of(values: Values, kind: str) -> str:
    """An empty `kind` gives the functions that take no handle."""
    functions = [function for function in functions_of(values.api) if owner_of(values, function) == kind]
    methods = "\n".join(method_of(values, function) for function in functions if not is_destructor(function))
    if not kind:
        return ("export class SwardCalls {\n    /** @internal */\n    readonly runtime: Runtime;\n\n    /** @internal */\n"
                f"    constructor(runtime: Runtime) {{\n        this.runtime = runtime;\n    }}\n\n{methods}}}\n")
    destroy = "".join(f"this.runtime.call((_, exports) => exports.{function.name}(address));"
                      for function in functions if is_destructor(function))
    comment = (values.api.opaques.get(kind) or values.api.structs[kind]).comment
    return (f"{doc(comment)}export class {pascal(kind)}{'Calls' * (kind in EXTENDED)} extends Handle {{\n"
            f"    /** @internal */\n    readonly kind = '{kind}';\n\n"
            f"    /** @internal */\n    protected destroy(address: number): void {{ {destroy} }}\n\n{methods}}}\n")


def callback_arguments(values: Values, callback: Function) -> Iterator[tuple[str, str, str]]:
    """Gives the name and type of each argument that the host gets, and the expression that makes it."""
    rest = list(callback.parameters[1:])
    while rest:
        parameter = rest.pop(0)
        name, found = parameter.name, parameter.type
        length = "3" if callback.name == "sward_triangle_visitor" else ""
        if isinstance(found, Pointer) and found.const and is_length(rest):
            length = f"{rest.pop(0).name} >>> 0"
        if isinstance(found, Pointer) and length:
            type = values.array_type(found.to)
            yield name, type, f"arrays.readArray<{type}>(runtime().heap, {values.codec(found.to)}, {name} >>> 0, {length})"
        elif values.is_handle(found):
            yield name, values.type(found), name
        else:
            codec = values.codec(found) if values.is_scalar(found) else f"scalars.pointer({values.codec(found)})"
            yield name, values.type(found), f"{codec}.fromRaw(runtime().heap, {name}) as {values.type(found)}"


def callback_type(values: Values, callback: Function) -> str:
    parameters = ", ".join(f"{name}: {type}" for name, type, _ in callback_arguments(values, callback))
    result = "void" if callback.result == VOID else "boolean | void" if callback.result == BOOL else values.type(callback.result)
    return f"{doc(callback.comment)}export type {type_name(callback.name)} = ({parameters}) => {result};\n"


def raw_parameters(values: Values, function: Function) -> str:
    """A struct is returned through a pointer that comes first."""
    return ", ".join(["result: number"] * (not values.is_scalar(function.result))
                     + [f"{parameter.name}: {values.raw_type(parameter.type)}" for parameter in function.parameters])


def import_of(values: Values, callback: Function) -> str:
    invoke = f"callback({', '.join(value for _, _, value in callback_arguments(values, callback))})"
    if callback.result == VOID:
        invoke = f"({invoke}, 0)"
    else:
        invoke = f"Number({invoke} !== false)" if callback.result == BOOL else invoke
    if callback.parameters[-1].name == "reply":
        invoke = f"withReply(new Reply(runtime(), reply >>> 0), (reply) => {invoke})"
    return (f"        {callback.name}: ({raw_parameters(values, callback)}) =>\n            runtime().answer("
            f"context, '{callback.name}', (callback: {values.type(Named(callback.name))}) => {invoke}),\n")


def write_calls(api: Api) -> str:
    values = Values(api, layouts="layouts.", types="types.")
    classes = "".join(f"    {kind}: {pascal(kind)},\n" for kind in values.handles if kind not in EXTENDED)
    imports = "".join(import_of(values, callback) for callback in callbacks_of(api))
    return "\n".join([
        "import * as arrays from '../arrays.js';\nimport type { Given } from '../given.js';\n"
        "import { Handle } from '../handle.js';\nimport { withReply } from '../reply.js';\n"
        "import type { Runtime } from '../runtime.js';\nimport * as scalars from '../scalars.js';\n"
        "import * as layouts from './layouts.js';\nimport type * as types from './types.js';\n"
        + "".join(f"import type {{ {pascal(kind)} }} from '../{camel(kind)}.js';\n" for kind in EXTENDED),
        *(class_of(values, kind) for kind in ["", *values.handles]),
        f"/** @internal */\nexport const CLASSES = {{\n{classes}}};\n",
        "/** @internal The functions that the module imports. */\n"
        f"export function callbacksFor(runtime: () => Runtime): WebAssembly.ModuleImports {{\n    return {{\n{imports}    }};\n}}\n"])
