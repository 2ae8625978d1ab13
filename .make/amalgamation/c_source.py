"""Splits one of sward's C files into its top-level items, and finds the names that each defines.

It reads the text as it is written, with no preprocessor, so its result holds for every platform.
"""
from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

COMMENT = r"/\*.*?\*/"
LITERAL = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
WORD = re.compile(rf"{COMMENT}|{LITERAL}|\w+|\S", re.S)
TOKEN = re.compile(rf"^#(?:{COMMENT}|{LITERAL}|\\\n|[^\n])*|{WORD.pattern}", re.S | re.M)
CLOSER = {"(": ")", "[": "]", "{": "}"}


@dataclass(frozen=True)
class Group:
    """What lies between a pair of brackets."""
    bracket: str
    parts: list[str | Group]


@dataclass(frozen=True, eq=False)
class Item:
    """A directive, a declaration or a function, with the comments before it."""
    text: str
    names: list[str]  # The functions, variables, types and enumerators that it declares.

    @property
    def words(self) -> set[str]:
        return set(WORD.findall(self.text))

    @property
    def macros(self) -> list[str]:
        return re.findall(r"^#define (\w+)", self.text, re.M)


def mark_of(part: str | Group) -> str:
    """Returns a token itself, or the opening bracket of a group."""
    return part if isinstance(part, str) else part.bracket


def split_at_commas(parts: list[str | Group]) -> Iterator[list[str | Group]]:
    commas = [index for index, part in enumerate(parts) if part == ","]
    for start, end in zip([-1, *commas], [*commas, len(parts)]):
        yield parts[start + 1:end]


def tags_and_enumerators(parts: list[str | Group]) -> Iterator[str]:
    for index, part in enumerate(parts):
        before = [mark_of(each) for each in parts[max(index - 2, 0):index]]
        if isinstance(part, Group) and part.bracket == "{" and {"struct", "union", "enum"} & set(before):
            if before[-1] not in ("struct", "union", "enum"):
                yield before[-1]
            if "enum" in before:
                yield from (mark_of(each[0]) for each in split_at_commas(part.parts) if each)
            yield from tags_and_enumerators(part.parts)


def declarator_name(parts: list[str | Group]) -> str | None:
    """Returns the name in a declarator such as `int x[2] = ...`, `int f(void)` or `int (*p)(void)`."""
    for part, following in zip(parts, [*parts[1:], ";"]):
        if isinstance(following, Group) and following.bracket == "(":
            if following.parts[:1] == ["*"]:
                return declarator_name(following.parts)
            if re.fullmatch(r"_\w+|[A-Z0-9_]+", mark_of(part)):
                continue  # It is a keyword or a macro, such as _Alignas(8) or ARRAY(int).
        if mark_of(part).isidentifier() and mark_of(following) in ("(", "[", "=", ";", "__attribute__"):
            return mark_of(part)
    return None


def declared_names(parts: list[str | Group]) -> list[str]:
    declarators = map(declarator_name, split_at_commas(parts))
    return list(dict.fromkeys([*tags_and_enumerators(parts), *filter(None, declarators)]))


def is_complete(parts: list[str | Group]) -> bool:
    """Returns whether the parts end a declaration, or the body of a function."""
    marks = [mark_of(part) for part in parts[-2:]]
    return marks[-1:] == [";"] or (marks == ["(", "{"] and "=" not in parts)


def items_of(text: str) -> Iterator[Item]:
    """Yields items whose texts, joined together, are the whole of `text`."""
    start = 0
    stack = [Group("", [])]
    parts = stack[0].parts
    for match in TOKEN.finditer(text):
        token = match[0]
        if token in CLOSER:
            stack.append(Group(token, []))
        elif token in CLOSER.values():
            group = stack.pop()
            stack[-1].parts.append(group)
        elif not token.startswith(("#", "/*")):
            stack[-1].parts.append(token)

        if len(stack) == 1 and (is_complete(parts) or (token.startswith("#") and not parts)):
            yield Item(text[start:match.end()], declared_names(parts))
            start = match.end()
            parts.clear()
    yield Item(text[start:], [])
