"""The whole header in C#, and the programs that print its layouts from both sides."""

import html
import re
import textwrap
from collections.abc import Iterator

from .header import Function, Header, HeaderError, Struct, Variable, pascal_case

# Neither bool nor char is blittable.
_NUMBERS = {
    "void": "void",
    "bool": "Flag",
    "char": "byte",
    "float": "float",
    "double": "double",
    "size_t": "UIntPtr",
    "uint8_t": "byte",
    "uint16_t": "ushort",
    "int32_t": "int",
    "uint32_t": "uint",
    "int64_t": "long",
    "uint64_t": "ulong",
}
_VECTORS = {("float", 3): "Float3", ("double", 2): "Double2", ("double", 3): "Double3", ("double", 4): "Double4"}
# These would clash with System's, Unity's or Godot's names, or with a member's.
_RENAMED = {
    "throng_type": "NumberType",
    "throng_error": "ErrorReport",
    "throng_event": "StepEvent",
    "throng_pose": "BodyPose",
    "throng_space": "AxisSpace",
    "throng_field_info": "FieldDescription",
    "throng_path": "NavPath",
    "throng_corner": "NavCorner",
    "throng_touch": "QueryTouch",
    "throng_action": "ActionDef",
}
_KEYWORDS = {"base", "checked", "event", "fixed", "in", "object", "out", "params", "ref", "string"}


def _type_name(name: str) -> str:
    return _RENAMED.get(name) or pascal_case(name)


def _type(header: Header, variable: Variable) -> str:
    if variable.type in header.opaque:
        return "IntPtr" + "*" * (variable.stars - 1)
    if variable.type in header.callbacks:
        return "IntPtr"
    if variable.type in header.structs or variable.type in header.enums:
        return _type_name(variable.type) + "*" * variable.stars
    if variable.type not in _NUMBERS:
        raise HeaderError(f"C# has no type yet for {variable.type}")
    return _NUMBERS[variable.type] + "*" * variable.stars


def _summary(comment: str, indent: int) -> Iterator[str]:
    text = f"<summary>{html.escape(comment, quote=False)}</summary>" if comment else ""
    yield from (" " * indent + "/// " + line for line in textwrap.wrap(text, 106 - indent))


def _namespace(lines: Iterator[str], *usings: str) -> Iterator[str]:
    yield from (f"using {name};" for name in usings)
    yield "\nnamespace Throng\n{"
    yield "\n".join(lines).strip("\n")
    yield "}"


def _member(header: Header, member: Variable) -> str:
    name, kind = pascal_case(member.name), _type(header, member)
    if not member.lengths:
        return f"public {kind} {name};"
    if len(member.lengths) > 1 or member.type not in _NUMBERS:
        raise HeaderError(f"C# has no type yet for the array {member.name}")
    if vector := _VECTORS.get((member.type, member.lengths[0])):
        return f"public {vector} {name};"
    return f"public fixed {kind} {name}[{member.lengths[0]}];"


def _equality(struct: Struct) -> Iterator[str]:
    name, members = _type_name(struct.name), [pascal_case(member.name) for member in struct.members]
    yield f"\n        public bool Equals({name} other) => {' && '.join(f'{m} == other.{m}' for m in members)};"
    yield f"        public override bool Equals(object obj) => obj is {name} && Equals(({name})obj);"
    yield f"        public override int GetHashCode() => unchecked((int){members[0]});"
    yield f"        public static bool operator ==({name} left, {name} right) => left.Equals(right);"
    yield f"        public static bool operator !=({name} left, {name} right) => !left.Equals(right);"


def _default(name: str, call: str, parameters: str, comment: str) -> Iterator[str]:
    yield ""
    yield from _summary(comment, 8)
    yield f"        public static {name} Default({parameters})\n        {{\n            {name} def;"
    yield f"            Native.{call}&def, (UIntPtr)sizeof({name}));\n            return def;\n        }}"


def _struct(header: Header, struct: Struct) -> Iterator[str]:
    name = _type_name(struct.name)
    yield ""
    yield from _summary(struct.comment, 4)
    yield "    [StructLayout(LayoutKind.Sequential)]"
    yield f"    public unsafe partial struct {name}{f' : IEquatable<{name}>' if struct.is_handle else ''}\n    {{"
    for member in struct.members:
        yield from _summary(member.comment, 8)
        yield "        " + _member(header, member)
    if struct.is_handle:
        yield from _equality(struct)
    if (init := struct.name.replace("throng_", "throng_init_")) in header.functions:
        has_unit = f"{init}_for" in header.functions
        yield from _default(name, f"{init}(", "", "For a world in centimetres." if has_unit else "")
        if has_unit:
            yield from _default(name, f"{init}_for(World.HandleOf(world), ", "World world", "In that world's unit.")
    yield "    }"


def _signature(header: Header, function: Function, name: str) -> str:
    parameters = []
    for each in function.parameters:
        camel = re.sub(r"_(.)", lambda found: found[1].upper(), each.name)
        # A struct of one byte is not passed as a bool is in every calling convention.
        kind = _type(header, each) + "*" * bool(each.lengths)
        parameters.append(f"{'byte' if kind == 'Flag' else kind} {'@' * (camel in _KEYWORDS)}{camel}")
    result = _type(header, function.result)
    return f"{'byte' if result == 'Flag' else result} {name}({', '.join(parameters)});"


def enums(header: Header) -> Iterator[str]:
    def lines() -> Iterator[str]:
        yield "    public static class Limits\n    {"
        for limit in header.limits:
            yield from _summary(limit.comment, 8)
            kind = "int" if limit.value.isdigit() else "double"
            yield f"        public const {kind} {pascal_case(limit.name)} = {limit.value};"
        yield "    }"
        for enum in header.enums.values():
            yield ""
            yield from _summary(enum.comment, 4)
            yield f"    public enum {_type_name(enum.name)}\n    {{"
            for constant in enum.constants:
                yield from _summary(constant.comment, 8)
                yield f"        {pascal_case(constant.name)} = {constant.value},"
            yield "    }"

    return _namespace(lines())


def structs(header: Header) -> Iterator[str]:
    lines = (line for struct in header.structs.values() for line in _struct(header, struct))
    return _namespace(lines, "System", "System.Runtime.InteropServices")


def native(header: Header) -> Iterator[str]:
    def lines() -> Iterator[str]:
        for callback in header.callbacks.values():
            yield from _summary(callback.comment, 4)
            yield "    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]"
            name = pascal_case(callback.name) + "Callback"
            yield f"    public unsafe delegate {_signature(header, callback, name)}\n"
        yield from _summary("Every function of throng.h, as it is.", 4)
        yield '    public static unsafe class Native\n    {\n        const string Library = "throng";'
        for function in header.functions.values():
            yield ""
            yield from _summary(function.comment, 8)
            yield "        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]"
            yield f"        public static extern {_signature(header, function, function.name)}"
        yield "    }"

    return _namespace(lines(), "System", "System.Runtime.InteropServices")


def layouts(header: Header) -> Iterator[str]:
    """A C program that prints what its compiler makes of each struct, under the names that C# uses."""
    yield "/* clang-format off */\n#include <stdio.h>\n#include <throng/throng.h>\n"
    yield '#define STRUCT(T, name) printf("%s 0 %zu\\n", name, sizeof(T))'
    yield '#define MEMBER(T, m, name) printf("%s %zu %zu\\n", name, offsetof(T, m), sizeof(((T*)0)->m))\n'
    yield "int main(void) {"
    for struct in header.structs.values():
        name = _type_name(struct.name)
        yield f'  STRUCT({struct.name}, "{name}");'
        yield from (f'  MEMBER({struct.name}, {m.name}, "{name}.{pascal_case(m.name)}");' for m in struct.members)
    yield "  return 0;\n}"
