"""Brings schema/scene.schema.json up to date with the tables of fields.

A key that a table gives has a `$comment` that names its row. Its type, range and default are rewritten here. Its
description is kept, and a new key takes that from the header's comment. The rest of the file is written by hand.
"""

import copy
import math
from collections.abc import Iterator
from typing import Any

from .field_tables import Tables, default, limits
from .model import ROOT, ApiError, Entry, by_name

SCENE_SCHEMA = ROOT / "schema/scene.schema.json"

# The table of each object that is not named for it. "action/throw" is the branch of "action" for that word.
PLACES = {
    "": "world", "field": "force_field", "limits": "limit", "wave": "no table",
    "ragdoll": "no table", "bone": "no table",
    "shape/mesh": "mesh", "shape/chain": "chain", "shape/polygon": "polygon", "shape/tile_map": "tile_grid",
    "shape/height_field": "height_field", "wave/sine": "wave", "wave/gerstner": "wave",
    "action/explode": "explosion", "action/explosion_force": "explosion_force", "action/throw": "boomerang",
    "action/grab": "grab", "action/raycast": "query",
}

# Where a scene's default is not the definition's. None means that it depends on other keys.
DEFAULTS: dict[str, Any] = {
    "material.static_friction": None, "character.crouch_height": None, "mesh.piece_tolerance": None,
    "polygon.piece_tolerance": None, "motor.max_force": None, "wave.speed": None, "wave.steepness": 1,
}

# The keys that an object lacks, although its table has them.
LEFT_OUT = {"wave/sine": ("steepness",)}


def reference(name: str) -> Entry:
    return {"allOf": [{"$ref": f"#/definitions/{name}"}]}


def type_rule(row: Entry, is_angular: bool) -> Entry:
    kind, bounds, words = row["type"], limits(row), {"enum": list(row["words"])}
    if kind in ("VEC", "POINT"):
        return reference("angular") | bounds | {"items": bounds} if is_angular else \
            reference("vector") | {"items": bounds}
    rules: dict[str, Entry] = {
        "FLOAT": {"type": "number", **bounds},
        "INT": {"type": "integer", **bounds},
        "UINT": {"type": "integer", **bounds},
        "BOOL": {"type": "boolean"},
        "CHOICE": {"anyOf": [words, {"type": "null"}]} if row["nullable"] else words,
        "FLAGS": {"type": "array", "items": words},
        "DIRECTION": reference("vector"),
        "ROT": reference("rotation"),
        "LAYERS": reference("layers"),
    }
    return rules[kind]


def scene_default(table: Entry, row: Entry) -> Any:
    """The default as a scene would spell it, or None."""
    value = default(table, row)
    if row["required"] or row["type"] == "FLAGS" or (isinstance(value, float) and math.isinf(value)):
        return None
    if row["type"] == "CHOICE":
        return next((word for word, number in row["words"].items() if number == value), None)
    if row["type"] == "LAYERS":
        return "all" if value == 2 ** 64 - 1 else [layer for layer in range(64) if value >> layer & 1]
    if row["type"] == "FLOAT" and not float(row["range"][0]) <= value:
        return None
    return None if isinstance(value, list) and not any(value) else value


class Key:
    """One key of a scene, with its table and its row in each dimension that has it."""

    def __init__(self, rows: list[tuple[Entry, Entry]]) -> None:
        self.rows = rows
        self.table, self.row = rows[-1]
        self.path = f"{self.table['name']}.{self.row['name']}"

    def default(self) -> Any:
        first, *others = (scene_default(*pair) for pair in self.rows)
        return DEFAULTS.get(self.path, first if all(other == first for other in others) else None)

    def header_comment(self, api: Entry) -> str:
        members = by_name(by_name(api["structs"])[self.table["type"]]["fields"])
        comment: str = members[self.row["name"]].get("comment", "")
        if not comment:
            raise ApiError(f"{self.table['type']}.{self.row['name']} needs a comment, to describe its key in a scene")
        return comment[0].upper() + comment[1:].rstrip(".") + "."

    def rule(self, description: str, has_default: bool) -> Entry:
        is_angular = any(row["size"] == 4 for _, row in self.rows)
        rule = {"description": description, "$comment": self.path, **type_rule(self.row, is_angular)}
        return rule | {"default": self.default()} if has_default and self.default() is not None else rule


def keyed_rows(tables: dict[str, Entry], table: Entry) -> Iterator[tuple[Entry, Entry]]:
    for row in table["rows"]:
        if "nested" in row:
            yield from keyed_rows(tables, next(other for other in tables.values() if other["type"] == row["nested"]))
        elif "key" in row:
            yield table, row


def list_keys(tables: Tables, name: str) -> dict[str, Key]:
    rows: dict[str, list[tuple[Entry, Entry]]] = {}
    for by_prefix in (by_prefix for by_prefix in tables.values() if name in by_prefix):
        for table, row in keyed_rows(by_prefix, by_prefix[name]):
            rows.setdefault(row["key"], []).append((table, row))
    return {key: Key(pairs) for key, pairs in rows.items()}


def branches(rule: Entry) -> Iterator[tuple[str, Entry]]:
    """The rule for each word of an object that has several types, such as a shape."""
    for branch in rule.get("allOf", []):
        for test in branch["if"]["properties"].values():
            yield from ((word, branch["then"]) for word in test["pattern"].strip("^()$").split("|"))


def objects(schema: Entry) -> Iterator[tuple[str, Entry]]:
    """Each rule that has keys, after its place. An object of several types has those that they share."""
    yield "", schema
    for name, definition in schema["definitions"].items():
        for rule in (rule for rule in [definition, *definition.get("anyOf", [])] if "properties" in rule):
            yield name, rule
            yield from ((f"{name}/{word}", branch) for word, branch in branches(rule))


def update_object(place: str, rule: Entry, keys: dict[str, Key], api: Entry) -> None:
    properties = rule["properties"]
    for name, key in keys.items():
        if name in LEFT_OUT.get(place, ()):
            continue
        description = properties.get(name, {}).get("description") or key.header_comment(api)
        # One of a shape's "materials" has the shape's values for defaults.
        properties[name] = key.rule(description, has_default=place != "material")
        if key.row["required"] and name not in rule.setdefault("required", []):
            rule["required"].append(name)


def updated_schema(old: Entry, api: Entry, tables: Tables) -> Entry:
    schema = copy.deepcopy(old)
    for place, rule in objects(schema):
        update_object(place, rule, list_keys(tables, PLACES.get(place, place)), api)
    for _, rule in objects(schema):
        for _, branch in branches(rule):  # A branch refuses the keys that it does not list.
            own = {name: part for name, part in branch["properties"].items() if part is not True}
            branch["properties"] = own | dict.fromkeys(rule["properties"], True)
    return schema
