"""Applies the tables of rules to the description, and checks them against the headers."""

import ast
from collections.abc import Iterator
from fnmatch import fnmatchcase

from .model import ApiError, Entry, by_name, typed_items, unprefixed
from .pointer_rules import POINTER_RULES
from .value_rules import VALUE_RULES

Rows = list[tuple[Entry, str]]

# The keys whose values are expressions in the other fields of a struct, or the other parameters of a function.
SIBLING_KEYS = ("length", "capacity", "used_length", "enabled_by")


class Table:
    def __init__(self, rows: Rows) -> None:
        self.rows = [(pattern, rule) for rule, patterns in rows for pattern in patterns.split()]
        self.unused = {pattern for pattern, _ in self.rows}

    def matches(self, path: str) -> Iterator[Entry]:
        """A pattern counts as used once its rule has been taken."""
        for pattern, rule in self.rows:
            if fnmatchcase(path if pattern.startswith(("ed2_", "ed3_")) else unprefixed(path), pattern):
                self.unused.discard(pattern)
                yield dict(rule)


class Checker:
    def __init__(self, api: Entry) -> None:
        self.structs = by_name(api["structs"])
        self.enums = by_name(api["enums"])
        self.functions = by_name(api["functions"])
        self.kinds = {entry["name"]: kind for kind in ("object", "callback") for entry in api[f"{kind}s"]}
        self.kinds["char"] = "text"

    def unknown_names(self, owner: Entry, expression: str) -> list[str]:
        siblings = by_name(owner.get("fields", owner.get("parameters")))
        known = {"max", *siblings}
        for name, sibling in siblings.items():
            known |= {f"{name}.{field['name']}" for field in self.structs.get(sibling["type"], {}).get("fields", [])}
        nodes = ast.walk(ast.parse(expression, mode="eval"))
        names = (ast.unparse(node) for node in nodes if isinstance(node, (ast.Name, ast.Attribute)))
        return [name for name in names if name not in known]

    def pointer_faults(self, owner: Entry, item: Entry) -> Iterator[str]:
        rule = item["pointer"]
        kind, is_read_only = rule["kind"], bool(item.get("const"))
        fitting = self.kinds.get(item["type"]) if item["pointers"] == 1 else "array"
        if kind != fitting if fitting else kind in ("object", "callback", "text"):
            yield f"is not of the kind {kind}"
        if kind in ("value", "array") and not rule.keys() & {"owner", "releases"}:
            if is_read_only != (rule["direction"] == "in"):
                yield f"is {'' if is_read_only else 'not '}const, so its direction is not {rule['direction']}"
        if (kind == "array") != bool(rule.keys() & {"length", "capacity"}):
            yield "must have a length or a capacity if and only if it is an array"
        if item is owner.get("result") and "owner" not in rule:
            yield "is a result, so it needs an owner"
        if "capacity" in rule and owner["result"]["type"] != "size_t":
            yield "has a capacity, but its function returns no count"
        if rule.get("only_if_true") and owner["result"]["type"] != "bool":
            yield "is filled only if its function returns true, but that returns no bool"
        if "release" in rule and rule["release"] not in self.functions:
            yield f"is released by {rule['release']}, which does not exist"

    def faults(self, owner: Entry, item: Entry) -> Iterator[str]:
        if "pointer" in item:
            yield from self.pointer_faults(owner, item)
        elif "pointers" in item:
            yield "is a pointer with no rule: add one to scripts/api/pointer_rules.py"
        if "meaning" in item and item["type"] != "uint64_t":
            yield f"has the meaning {item['meaning']}, but is no uint64_t"
        if "enum" in item and item["enum"] not in self.enums:
            yield f"holds an {item['enum']}, which does not exist"
        keys = item | item.get("pointer", {})
        for key in (key for key in SIBLING_KEYS if key in keys):
            yield from (f"has a {key} that names {name}, which is not there"
                        for name in self.unknown_names(owner, keys[key]))


def add_rules(api: Entry, pointer_rows: Rows = POINTER_RULES, value_rows: Rows = VALUE_RULES) -> None:
    pointers, values, checker = Table(pointer_rows), Table(value_rows), Checker(api)
    faults: list[str] = []
    for owner, name, item in typed_items(api):
        path = f"{owner['name']}.{name}"
        for keys in values.matches(path):
            item.update(keys)
        rule = next(pointers.matches(path), None) if "pointers" in item else None
        if rule:
            if "release" in rule:  # in the dimension of what is released
                rule["release"] = f"{item['type'].partition('_')[0]}_{rule['release']}"
            item["pointer"] = rule
        faults += [f"{path} {fault}" for fault in checker.faults(owner, item)]
    faults += [f"the pattern {pattern} has no use" for pattern in sorted(pointers.unused | values.unused)]
    if faults:
        raise ApiError("\n".join(faults))
