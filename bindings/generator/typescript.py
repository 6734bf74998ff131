"""The parts of the npm package that only restate the header. Layouts are those of 32-bit WebAssembly."""

import json
from collections.abc import Iterator

from .header import Header, HeaderError, Struct, Variable, pascal_case

_SIZES = {"bool": 1, "char": 1, "uint8_t": 1, "uint16_t": 2, "uint64_t": 8, "double": 8}
_WORDS = {"int32_t", "uint32_t", "size_t", "float"}
_ARRAYS = {"throng_source", "throng_target"}
# The binding sets these itself, as it does every count of type size_t.
_SET_BY_BINDING = {"size", "unit", "reserved", "curve_keys", "parallel_for_context", "share_level_with"}
# These would hide names of the language or the browser.
_RENAMED = {"Error": "ErrorReport", "Event": "StepEvent", "Touch": "QueryTouch", "Type": "NumberType"}


def _title(name: str) -> str:
    return _RENAMED.get(pascal_case(name), pascal_case(name))


def _key(name: str) -> str:
    first, *rest = name.removeprefix("throng_").split("_")
    return first + "".join(word.capitalize() for word in rest)


def _kind(header: Header, variable: Variable) -> str:
    """The name by which the binding knows how to carry it."""
    struct = header.structs.get(variable.type)
    if struct and struct.is_handle:
        return "handle" if len(struct.members) == 2 else "uint32_t"
    if variable.type in header.enums or variable.type in header.callbacks:
        return "uint32_t"
    return _key(variable.type) if struct else variable.type


def _measure(header: Header, variable: Variable) -> tuple[int, int]:
    """The size and alignment of one element."""
    if variable.stars or variable.type in _WORDS or variable.type in header.enums | header.callbacks:
        return 4, 4
    if variable.type in _SIZES:
        return _SIZES[variable.type], _SIZES[variable.type]
    if variable.type not in header.structs:
        raise HeaderError(f"the size of '{variable.type}' is unknown")
    return _layout(header, header.structs[variable.type])[1:]


def _layout(header: Header, struct: Struct) -> tuple[list[int], int, int]:
    """Its members' offsets, its size and its alignment."""
    offsets, end, widest = [], 0, 1
    for member in struct.members:
        size, alignment = _measure(header, member)
        offsets.append(end + -end % alignment)
        end = offsets[-1] + size * (member.lengths or (1,))[0]
        widest = max(widest, alignment)
    return offsets, end + -end % widest, widest


def _is_public(header: Header, member: Variable) -> bool:
    return not (member.name in _SET_BY_BINDING or member.type == "size_t" or member.type in header.callbacks)


def _annotation(header: Header, member: Variable) -> str:
    if member.type == "char":
        return "string"
    if member.type in _ARRAYS:
        return "number[]"
    is_named = member.type in header.enums or member.type in header.structs
    one = _title(member.type) if is_named else "boolean" if member.type == "bool" else "number"
    return one + ("[]" if member.stars or member.lengths else "")


def _remark(comment: str, indent: str = "") -> Iterator[str]:
    if comment:
        yield f"{indent}/** {comment} */"


def names(header: Header) -> Iterator[str]:
    yield "\n/** Lengths are in cm. */\nexport const Limits = {"
    for limit in header.limits:
        yield from _remark(limit.comment, "  ")
        yield f"  {_key(limit.name.lower())}: {limit.value},"
    yield "} as const;"
    for enum in header.enums.values():
        yield from ("", *_remark(enum.comment), f"export enum {_title(enum.name)} {{")
        for constant in enum.constants:
            yield from (*_remark(constant.comment, "  "), f"  {pascal_case(constant.name)} = {constant.value},")
        yield "}"
    for struct in header.structs.values():
        if struct.is_handle:
            yield f"\nexport type {_title(struct.name)} = {'bigint' if len(struct.members) == 2 else 'number'};"
        elif struct.name not in _ARRAYS:
            yield from ("", *_remark(struct.comment), f"export interface {_title(struct.name)} {{")
            for member in struct.members:
                if _is_public(header, member):
                    yield from (
                        *_remark(member.comment, "  "),
                        f"  {_key(member.name)}: {_annotation(header, member)};",
                    )
            yield "}"


def _slot(header: Header, variable: Variable) -> list[str | int]:
    return [_key(variable.name), _kind(header, variable), variable.stars, (variable.lengths or (0,))[0]]


def layouts(header: Header) -> Iterator[str]:
    yield "\n/** A member or a parameter. Its length is 0 unless it is an array. */"
    yield "export type Slot = readonly [name: string, kind: string, stars: number, length: number];"
    yield "export type Member = readonly [slot: Slot, offset: number, isPublic: 0 | 1];"
    yield "\nexport const STRUCTS: Partial<Record<string, { size: number; members: Member[] }>> = {"
    for struct in header.structs.values():
        if not struct.is_handle:
            offsets, size, _ = _layout(header, struct)
            members = [
                [_slot(header, member), offset, int(_is_public(header, member))]
                for member, offset in zip(struct.members, offsets, strict=True)
            ]
            yield f"  {_key(struct.name)}: {{ size: {size}, members: {json.dumps(members)} }},"
    yield "};\n\nexport const FUNCTIONS = {"
    for function in header.functions.values():
        slots = [_slot(header, parameter) for parameter in function.parameters]
        yield f"  {function.name.removeprefix('throng_')}: {json.dumps(slots)},"
    yield "} satisfies Record<string, Slot[]>;"
