"""Reads throng.h. It knows only the few forms of declaration that the header uses, and refuses any other."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field


class HeaderError(Exception):
    """The header holds something that the bindings cannot follow."""


@dataclass(frozen=True)
class Variable:
    """A member or a parameter."""

    name: str
    type: str  # without `const` or stars
    stars: int = 0
    lengths: tuple[int, ...] = ()  # of an array
    comment: str = ""


@dataclass(frozen=True)
class Constant:
    name: str  # without the prefix that it shares with its fellows
    value: str
    comment: str


@dataclass(frozen=True)
class Enum:
    name: str
    constants: list[Constant]
    comment: str


@dataclass(frozen=True)
class Struct:
    name: str
    members: list[Variable]
    comment: str

    @property
    def is_handle(self) -> bool:
        return [member.name for member in self.members] in (["index", "generation"], ["number"])


@dataclass(frozen=True)
class Function:
    name: str
    result: Variable
    parameters: list[Variable]
    comment: str


@dataclass
class Header:
    limits: list[Constant] = field(default_factory=list)
    enums: dict[str, Enum] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    opaque: set[str] = field(default_factory=set)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.removeprefix("throng_").split("_"))


_COMMENT = r"/\*(?:[^*]|\*(?!/))*\*/"
_BODY = rf"\{{(?P<body>(?:{_COMMENT}|[^}}])*)\}}"
_AFTER = rf"[ ]*(?P<after>{_COMMENT})?"
_FORMS = {
    "comment": _COMMENT,
    "limit": rf"#define THRONG_(?P<name>\w+) +(?P<value>\d[\d.e-]*)[FU]?\b{_AFTER}",
    "enum": rf"typedef enum (?P<name>\w+) {_BODY} \w+;",
    "struct": rf"typedef struct (?P<name>\w+) {_BODY} \w+;",
    "opaque": r"typedef struct (?P<name>\w+) \w+;",
    "callback": r"typedef (?P<result>[\w *]+) \(\*(?P<name>\w+)\)\((?P<parameters>[^)]*)\);",
    "function": r"THRONG_API\s+(?P<result>[\w *]+?)\s+(?P<name>\w+)\((?P<parameters>[^)]*)\);",
    "other": r'#.*|typedef char .*;|extern "C" \{|\}|static inline (?:.*\}(?=\n)|(?s:.*?)\n\})',
}


def _words(comment: str | None) -> str:
    return " ".join(re.sub(r"\n *\*", " ", (comment or "")[2:-2]).split())


def _statements(body: str, end: str) -> Iterator[tuple[str, str]]:
    """Each statement, with the comment that follows it on its line."""
    pattern = rf"(?:\s|{_COMMENT})*(?P<code>[^/{end}]*)(?:{end}|$|(?=/\*)){_AFTER}"
    for found in re.finditer(pattern, body):
        if found["code"].strip():
            yield found["code"].strip(), _words(found["after"])


def _variables(code: str, comment: str = "") -> Iterator[Variable]:
    found = re.fullmatch(r"(?:const )?(\w+)(\**) (\w+(?:\[\d+\])*(?:, \w+(?:\[\d+\])*)*)", " ".join(code.split()))
    if not found:
        raise HeaderError(f"cannot read the declaration '{code}'")
    for declarator in found[3].split(", "):
        name, *lengths = re.findall(r"\w+", declarator)
        yield Variable(name, found[1], len(found[2]), tuple(map(int, lengths)), comment)


def _enum(found: re.Match[str], comment: str) -> Enum:
    rows = []
    for code, after in _statements(found["body"], ","):
        name, _, value = code.partition(" = ")
        if not value.isdigit():
            raise HeaderError(f"'{code}' must be given a plain number")
        rows.append((name, value, after))
    start = os.path.commonprefix([name for name, _, _ in rows]).rfind("_") + 1
    return Enum(found["name"], [Constant(name[start:], value, after) for name, value, after in rows], comment)


def _function(found: re.Match[str], comment: str) -> Function:
    codes = [] if found["parameters"] == "void" else found["parameters"].split(",")
    parameters = [parameter for code in codes for parameter in _variables(code)]
    return Function(found["name"], next(_variables(found["result"] + " result")), parameters, comment)


def _declarations(text: str) -> Iterator[tuple[str, re.Match[str], str]]:
    """The form of each, its parts, and the comment right above it."""
    comment = ""
    while text := text.lstrip():
        matches = ((form, found) for form, pattern in _FORMS.items() if (found := re.match(pattern, text)))
        form, found = next(matches, ("", None))
        if not found:
            raise HeaderError(f"cannot read the declaration '{text.splitlines()[0]}'")
        yield form, found, comment
        text = text[found.end() :]
        comment = _words(found[0]) if form == "comment" and not text.startswith("\n\n") else ""


def parse(text: str) -> Header:
    header = Header()
    for form, found, comment in _declarations(text):
        if form == "limit":
            header.limits.append(Constant(found["name"], found["value"], _words(found["after"])))
        elif form == "enum":
            header.enums[found["name"]] = _enum(found, comment)
        elif form == "struct":
            members = [each for statement in _statements(found["body"], ";") for each in _variables(*statement)]
            header.structs[found["name"]] = Struct(found["name"], members, comment)
        elif form == "opaque":
            header.opaque.add(found["name"])
        elif form == "callback":
            header.callbacks[found["name"]] = _function(found, comment)
        elif form == "function":
            header.functions[found["name"]] = _function(found, comment)
    return header
