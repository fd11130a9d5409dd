"""JSON that reads well in a diff: a line for each key of a declaration, and for each field, parameter or enumerator."""

import json
from typing import Any

from .model import Entry

MEMBER_LISTS = ("values", "fields", "parameters")


def one_line(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def block(brackets: str, lines: list[str], depth: int) -> str:
    body = ",\n".join(f"{'  ' * (depth + 1)}{line}" for line in lines)
    return f"{brackets[0]}\n{body}\n{'  ' * depth}{brackets[1]}" if lines else brackets


def ordered(entry: Entry, last: tuple[str, ...]) -> Entry:
    return dict(sorted(entry.items(), key=lambda pair: pair[0] in last))


def declaration_text(entry: Entry) -> str:
    def value_text(key: str, value: Any) -> str:
        if key in MEMBER_LISTS:
            return block("[]", [one_line(ordered(member, ("comment",))) for member in value], 3)
        return block("[]", [one_line(text) for text in value], 3) if key == "headers" else one_line(value)

    pairs = ordered(entry, MEMBER_LISTS).items()
    return block("{}", [f'"{key}": {value_text(key, value)}' for key, value in pairs], 2)


def api_text(api: Entry) -> str:
    def value_text(value: Any) -> str:
        is_table = isinstance(value, list) and all(isinstance(entry, dict) for entry in value)
        return block("[]", [declaration_text(entry) for entry in value], 1) if is_table else one_line(value)

    return block("{}", [f'"{key}": {value_text(value)}' for key, value in api.items()], 0) + "\n"


def facts_text(facts: Entry) -> str:
    """A line for each fact."""
    def table(rows: Entry) -> str:
        return block("{}", [f'"{name}": {one_line(fact)}' for name, fact in rows.items()], 1)

    return block("{}", [f'"{kind}": {table(rows)}' for kind, rows in facts.items()], 0) + "\n"


def filled(members: list[str], width: int) -> list[str]:
    """Puts short members, such as words and keys that are only allowed, several to a line."""
    lines: list[str] = []
    was_short = False
    for member in members:
        is_short = member.endswith(": true") or '": ' not in member
        if was_short and is_short and len(lines[-1]) + len(member) + 3 <= width:
            lines[-1] += f", {member}"
        else:
            lines.append(member)
        was_short = is_short
    return lines


def fitted(prefix: str, value: Any, depth: int) -> str:
    """A value after its key, on one line if there is room."""
    width = 120 - 2 * depth
    if len(prefix + one_line(value)) < width or not isinstance(value, (dict, list)):
        return prefix + one_line(value)
    if isinstance(value, list):
        return prefix + block("[]", filled([fitted("", item, depth + 1) for item in value], width - 2), depth)
    members = [fitted(f"{one_line(key)}: ", item, depth + 1) for key, item in value.items()]
    return prefix + block("{}", filled(members, width - 2), depth)


def schema_text(schema: Entry) -> str:
    return fitted("", schema, 0) + "\n"
