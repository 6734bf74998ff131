"""The parts of the Python package that only restate the header."""

from collections.abc import Iterator

from .header import Header, Struct, Variable, pascal_case

# The binding sets these itself, from other arguments. So it does every pointer, every count of type size_t,
# and every `unit`, which is the world's.
_SET_BY_BINDING = {
    "throng_body_def": {"shape"},
    "throng_emitter_def": {"profile"},
    "throng_gate_def": {"from", "to"},
    "throng_heightfield_def": {"columns", "rows"},
    "throng_link_def": {"from", "to"},
    "throng_motion_def": {"kind", "curve_keys"},
}
# A motion inside an action has as keys what start_motion takes as arguments.
_MOTION = """

class Motion(MotionDef, total=False):
    kind: enums.MotionKind
    curve: Sequence[CurveKey]"""
_NEVER_SEEN = {"throng_error", "throng_source", "throng_target", "throng_parameter", "throng_field_info"}


def _records(header: Header) -> Iterator[tuple[Struct, list[Variable]]]:
    """Each struct that Python sees by its members, and those members. NumPy would not copy a hidden `reserved`."""
    hidden_types = {"size_t", *_NEVER_SEEN, *header.callbacks}
    for struct in header.structs.values():
        hidden = {"size", "unit", *_SET_BY_BINDING.get(struct.name, ())}
        members = [m for m in struct.members if not (m.stars or m.type in hidden_types or m.name in hidden)]
        if members and not struct.is_handle and struct.name not in _NEVER_SEEN:
            yield struct, members


def _remark(comment: str) -> str:
    return f"  # {comment}" if comment else ""


def _annotation(header: Header, member: Variable) -> str:
    if member.lengths:
        return "ArrayLike"
    if member.type == "throng_motion_def":
        return "Motion"
    if member.type in header.enums:
        return f"enums.{pascal_case(member.type)}"
    if member.type in header.structs:
        return "Handle" if header.structs[member.type].is_handle else pascal_case(member.type)
    return {"bool": "bool", "float": "float", "double": "float"}.get(member.type, "int")


def enums(header: Header) -> Iterator[str]:
    yield '"""The enumerations and limits of throng.h."""\n\nfrom enum import IntEnum\n'
    for limit in header.limits:
        yield f"{limit.name} = {limit.value}{_remark(limit.comment)}"
    for enum in header.enums.values():
        yield f"\n\nclass {pascal_case(enum.name)}(IntEnum):"
        if enum.comment:
            yield f'    """{enum.comment}"""\n'
        for constant in enum.constants:
            yield f"    {constant.name} = {constant.value}{_remark(constant.comment)}"


def structs(header: Header) -> Iterator[str]:
    yield '"""The structs of throng.h, as keyword arguments and dictionaries. Any key may be left out."""\n'
    yield "from collections.abc import Sequence"
    yield "from typing import SupportsIndex, TypeAlias, TypedDict\n\nfrom numpy.typing import ArrayLike\n"
    yield "from . import enums\n\nHandle: TypeAlias = SupportsIndex"
    for struct, members in _records(header):
        yield f"\n\nclass {pascal_case(struct.name)}(TypedDict, total=False):"
        for member in members:
            if member.name != "reserved":
                yield f"    {member.name}: {_annotation(header, member)}{_remark(member.comment)}"
        if struct.name == "throng_motion_def":
            yield _MOTION


def tables(header: Header) -> Iterator[str]:
    yield "// clang-format off\n#pragma once\n\n#include <throng/throng.h>\n\nnamespace throng::python {\n"
    yield "// The whole number that stands for a handle.\ntemplate <class T> struct Handle;"
    for struct in header.structs.values():
        if struct.is_handle:
            yield f"template <> struct Handle<{struct.name}> {{ using Number = uint{32 * len(struct.members)}_t; }};"
    yield "\n// The classes in enums.py."
    for name in header.enums:
        yield f'constexpr const char* name_of({name}) {{ return "{pascal_case(name)}"; }}'
    for struct, members in _records(header):
        yield f"\ntemplate <class Visit> void for_each_member({struct.name}& s, Visit visit) {{"
        visits = [f'visit("{member.name}", s.{member.name});' for member in members]
        yield from ("  " + " ".join(visits[first : first + 2]) for first in range(0, len(visits), 2))
        yield "}"
    yield "\n}  // namespace throng::python"
