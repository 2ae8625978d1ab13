"""Generates the classes of the idiomatic layer, with a method for each C function whose shape is regular."""
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from api import STRING, VOID, Function, Named, Parameter, Pointer
from mirrors import Conversion, Mirrors
from spelling import SIZE, block, camel, escaped, is_value, pascal, raw_type, summary, target_of, type_name

HANDLES = ("sward_world", "sward_scene", "sward_replay", "sward_storage")
STATUS = Named("sward_status")

# Any other function needs a rule here, or else generating fails.
BY_HAND = re.compile(r"sward_(\w+_init|\w+_destroy|(line|mask)_area|column_find|instances_fill|texture_fill|"
                     r"mesh_create|mesh_texture|mesh_preset|species_base|pacer_advance|storage_create|reply_\w+)")
RAW_ONLY = re.compile(r"sward_(text_\w+|bend|type_size|arrays_write\w*|mesh_(write|override|parameter))")

# The parameters that may be NULL. They become optional, and so move to the end.
OPTIONAL = {"host", "filter", "label", "storage"}

# A last word that moves to the front, so that sward_body_add becomes AddBody, and names that no rule gives.
VERBS = {"add", "change", "compare", "drop", "estimate", "extinguish", "fill", "find", "get", "grow", "ignite",
         "measure", "move", "remove", "reserve", "restore", "set", "start", "steer", "stop", "take", "update", "visit",
         "write"}
RENAMED = {"sward_pacer_for": "CreatePacer", "sward_wind_cancel_changes": "CancelWindChanges",
           "sward_world_get": "GetSettings", "sward_world_update": "UpdateSettings"}


@dataclass
class Call:
    """The parts of one method, which each of the C function's parameters adds to."""
    required: list[str] = field(default_factory=list)
    optional: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    pins: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    outputs: dict[str, tuple[str, str]] = field(default_factory=dict)  # The type and the value of each.


@dataclass
class Methods:
    mirrors: Mirrors
    visitors: dict[str, Function] = field(default_factory=dict)  # The callbacks that methods have taken so far.

    def generate(self) -> Iterator[str]:
        bodies = {handle: self.handle(handle) for handle in HANDLES}
        bodies[""] = []
        for function in self.functions():
            bodies[owner_of(function)] += self.method(function)
        for handle in HANDLES:
            yield from summary(self.mirrors.api.opaques[handle].comment)
            yield from block(f"public sealed unsafe partial class {type_name(handle)} : Handle", bodies[handle])
        yield from summary("The calls that need no world.") + block("public static unsafe class Library", bodies[""])
        for visitor in self.visitors.values():
            yield from self.visitor(visitor)

    def functions(self) -> Iterator[Function]:
        """A function and its `_in` variant, which also takes a storage, become one method."""
        api = self.mirrors.api
        raw_types = api.opaques.keys() - set(HANDLES)
        for name, function in api.functions.items():
            if BY_HAND.fullmatch(name) or RAW_ONLY.fullmatch(name) or raw_types & types_of(function):
                continue
            if "sward_storage" in types_of(api.functions.get(f"{name}_in", function)) - types_of(function):
                comment = f"{function.comment} It uses `storage`, or the disk if that is null."
                yield replace(api.functions[f"{name}_in"], comment=comment)
            elif not is_storage_variant(function):
                yield function

    def handle(self, handle: str) -> list[str]:
        return [*summary("Takes ownership of one that the raw layer has made."),
                f"public {type_name(handle)}({handle}* pointer) : base((IntPtr)pointer) {{ }}", "",
                *summary("The address, for the raw layer."),
                f"public {handle}* Pointer => ({handle}*)ToChange();", "",
                f"internal {handle}* ConstPointer => ({handle}*)ToRead();", "",
                *block("private protected override void Destroy(IntPtr pointer)",
                       [f"{handle}_destroy(({handle}*)pointer);", "Destroyed();"]),
                "partial void Destroyed();", ""]

    def method(self, function: Function) -> list[str]:
        call, owner = Call(), owner_of(function)
        is_static = not owner or creates(function, owner)
        parameters = list(function.parameters)
        while parameters:
            self.take(call, function, parameters, "" if is_static else owner)

        invocation = f"{function.name}({', '.join(call.arguments)});"
        type, value = "void", ""
        if function.result not in (VOID, STATUS):
            conversion = self.mirrors.conversion(function.result, function.name.split("_")[-1])
            type, value, invocation = conversion.type, conversion.unpack.format("result"), f"var result = {invocation}"
        elif function.result == STATUS:
            invocation = f"var status = {invocation}"
            call.after.append("SwardException.Check(status, &error);")
        if not value and len(call.outputs) == 1:
            type, value = call.outputs.popitem()[1]

        body = [*call.before, invocation, *call.after, *(f"{name} = {out};" for name, (_, out) in call.outputs.items()),
                *([f"return {value};"] if value else [])]
        if call.pins:
            body = block(" ".join(call.pins), body)[:-1]
        if any("scratch" in line for line in body):
            body.insert(0, "using var scratch = Scratch.Rent();")

        declared = [*call.required, *(f"out {out} {name}" for name, (out, _) in call.outputs.items()), *call.optional]
        head = f"public {'static ' * is_static}{type} {method_name(function, owner)}"
        doc = [*summary(function.comment), f"/// <remarks>Calls <c>{function.name}</c>.</remarks>"]
        if is_property(function):
            return doc + block(head, block("get", body)[:-1])
        return doc + block(f"{head}({', '.join(declared)})", body)

    def take(self, call: Call, function: Function, parameters: list[Parameter], receiver: str) -> None:
        """Adds the first of `parameters` to the call, and removes it and any that belongs with it."""
        api, parameter = self.mirrors.api, parameters.pop(0)
        type, target = parameter.type, target_of(parameter.type)
        name, local = camel(parameter.name), f"native{pascal(parameter.name)}"

        if target == "sward_error":
            call.before.append("sward_error error;")
            call.arguments.append("&error")
        elif target == "sward_allocator":
            call.arguments.append("null")
        elif target in api.callbacks:
            self.visitors[target] = api.callbacks[target]
            parameters.pop(0)
            call.required.append(f"{type_name(target)} {name}")
            call.arguments += [f"{type_name(target)}Thunk.Address", f"scratch.Lend({checked(name)})"]
            call.after.append("scratch.Rethrow();")
        elif not isinstance(type, Pointer) or type == STRING:
            conversion = self.mirrors.conversion(type, parameter.name)
            call.required.append(f"{conversion.type.removesuffix('?')} {name}")
            call.arguments.append(conversion.pack.format(checked(name) if type == STRING else name))
        elif isinstance(type.to, Pointer):
            call.before.append(f"{target}* {local};")
            call.arguments.append(f"&{local}")
            call.outputs[name] = type_name(target), f"new {type_name(target)}({local})"
        elif target in HANDLES and (target == receiver or parameter.name not in OPTIONAL):
            handle = "this" if target == receiver and parameter.name != "base" else checked(name)
            call.required += [f"{type_name(target)} {name}"] * (handle != "this")
            call.before.append(f"var {local} = {handle}.{'ConstPointer' if type.const else 'Pointer'};")
            call.before += [f"scratch.Hold({handle});"] * bool(types_of(function) & api.callbacks.keys())
            call.arguments.append(local)
        elif target not in HANDLES and parameters and parameters[0].type == SIZE:
            parameters.pop(0)
            self.span(call, parameter, type)
            call.arguments.append(f"(nuint){name}.Length")
        elif type.const or target in HANDLES:
            self.input(call, parameter, type)
        elif call.pins and function.result == VOID:
            # A batch of queries has an answer for each.
            queries = call.required[0].split()[-1]
            call.before.append(f"Require.Room({name}.Length, {queries}.Length, nameof({name}));")
            self.span(call, parameter, type)
        else:
            conversion = self.mirrors.conversion(type.to, parameter.name)
            call.before += self.mirrors.blank(type.to, local)
            call.arguments.append(f"&{local}")
            call.outputs[name] = conversion.type, conversion.unpack.format(local)

    def span(self, call: Call, parameter: Parameter, type: Pointer) -> None:
        name, local = camel(parameter.name), f"native{pascal(parameter.name)}"
        element = "byte" if type.to == VOID else self.mirrors.conversion(type.to).type
        assert type.to == VOID or is_value(self.mirrors.api, type.to), f"{parameter.name} cannot be a span"
        call.required.append(f"{'ReadOnly' * type.const}Span<{element}> {name}")
        # Some builds of Mono cannot pin a ReadOnlySpan itself.
        call.pins.append(f"fixed ({element}* {local} = &MemoryMarshal.GetReference({name}))")
        call.arguments.append(f"({raw_type(self.mirrors.api, type)}){local}")

    def input(self, call: Call, parameter: Parameter, type: Pointer) -> None:
        name = camel(parameter.name)
        if is_value(self.mirrors.api, type.to):
            conversion = Conversion(f"{type_name(target_of(type))}?", "{0} is null ? null : scratch.CopyOne({0}.Value)")
        else:
            conversion = self.mirrors.conversion(type, parameter.name)
        if parameter.name in OPTIONAL:
            call.optional.append(f"{conversion.type} {name} = null")
        else:
            call.required.append(f"{conversion.type.removesuffix('?')} {name}")
            call.before.append(f"{checked(name)};")
        call.arguments.append(conversion.pack.format(name))

    def visitor(self, callback: Function) -> Iterator[str]:
        """A delegate, and the static method through which C calls it. IL2CPP can call no other kind."""
        api, name = self.mirrors.api, type_name(callback.name)
        conversions = {escaped(parameter.name): self.visited(parameter) for parameter in callback.parameters[1:]}
        result = "void" if callback.result == VOID else "bool"
        declared = ", ".join(f"{conversion.type} {parameter}" for parameter, conversion in conversions.items())
        yield from [*summary(callback.comment), f"public delegate {result} {name}({declared});", ""]

        arguments = ", ".join(conversion.unpack.format(parameter) for parameter, conversion in conversions.items())
        visit, stop = f"(({name})scratch.Callback!)({arguments})", "return;"
        if result == "bool":
            visit, stop = f"return (byte)({visit} ? 1 : 0)", "return 0;"
        raw = ", ".join(f"{raw_type(api, parameter.type)} {escaped(parameter.name)}" for parameter in callback.parameters)
        yield from block(f"internal static unsafe class {name}Thunk", [
            f"private static readonly {callback.name} Kept = Call;",
            "internal static readonly IntPtr Address = Marshal.GetFunctionPointerForDelegate(Kept);", "",
            f"[MonoPInvokeCallback(typeof({callback.name}))]",
            *block(f"private static {raw_type(api, callback.result)} Call({raw})", [
                "var scratch = Scratch.From(context);", f"if (scratch.Failure != null) {stop}", f"try {{ {visit}; }}",
                f"catch (Exception failure) {{ scratch.Failure = failure; {stop} }}"])])

    def visited(self, parameter: Parameter) -> Conversion:
        if parameter.name == "corners":
            return Conversion("ReadOnlySpan<Vec3>", unpack="new ReadOnlySpan<Vec3>({}, 3)")
        if isinstance(parameter.type, Pointer) and parameter.type != STRING:
            conversion = self.mirrors.conversion(parameter.type.to)
            return replace(conversion, unpack=conversion.unpack.format("*{}"))
        conversion = self.mirrors.conversion(parameter.type, parameter.name)
        return replace(conversion, type=conversion.type.removesuffix("?"))


def checked(name: str) -> str:
    return f"Require.NotNull({name}, nameof({name}))"


def types_of(function: Function) -> set[str]:
    return {target_of(parameter.type) for parameter in function.parameters}


def is_storage_variant(function: Function) -> bool:
    return function.name.endswith("_in") and "sward_storage" in types_of(function)


def creates(function: Function, handle: str) -> bool:
    result = Pointer(Pointer(Named(handle), const=False), const=False)
    return function.name.startswith(handle) and any(parameter.type == result for parameter in function.parameters)


def owner_of(function: Function) -> str:
    """The handle whose class gets the method, or "" for none."""
    first = [target_of(parameter.type) for parameter in function.parameters[:1]]
    return next((handle for handle in (*(h for h in HANDLES if creates(function, h)), *first) if handle in HANDLES), "")


def is_property(function: Function) -> bool:
    types = [parameter.type for parameter in function.parameters]
    return function.result != VOID and function.name not in RENAMED and len(types) <= 1 and all(
        isinstance(type, Pointer) and type.const and target_of(type) in HANDLES for type in types)


def method_name(function: Function, owner: str) -> str:
    name = function.name.removesuffix("_in") if is_storage_variant(function) else function.name
    words = name.removeprefix(f"{owner}_").removeprefix("sward_").split("_")
    return RENAMED.get(name) or pascal("_".join(words[-1:] + words[:-1] if words[-1] in VERBS else words))
