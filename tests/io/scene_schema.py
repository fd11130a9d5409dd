"""The scene schema, and the places in the fixtures that each of its rules bears on."""

import copy
import json
from collections.abc import Iterator
from typing import Any, NamedTuple, Union

from command import FORMATS, ROOT, Json, read_scene
from jsonschema import Draft7Validator  # type: ignore

SCHEMA: Json = json.loads((ROOT / "schema/scene.schema.json").read_text(encoding="utf-8"))
VALIDATOR = Draft7Validator(SCHEMA)
TYPES = {"object": dict, "array": list, "string": str}

Place = tuple[Union[str, int], ...]


class Use(NamedTuple):
    rule: Json
    place: Place
    value: Any


def all_rules(rule: Any) -> Iterator[Json]:
    if isinstance(rule, dict):
        yield rule
    parts = [part for key, part in rule.items() if key != "if"] if isinstance(rule, dict) else rule
    for part in parts if isinstance(parts, list) else []:
        yield from all_rules(part)


def uses(rule: Any, value: Any, place: Place = ()) -> Iterator[Use]:
    """Each rule that bears on a value or on a part of it."""
    if not isinstance(rule, dict) or not isinstance(value, TYPES.get(str(rule.get("type")), object)):
        return
    yield Use(rule, place, value)
    parts = [*rule.get("allOf", []), *rule.get("anyOf", [])]
    if "$ref" in rule:
        parts.append(SCHEMA["definitions"][rule["$ref"].split("/")[-1]])
    if "if" in rule and Draft7Validator(rule["if"]).is_valid(value):
        parts.append(rule["then"])
    for part in parts:
        yield from uses(part, value, place)
    for key, member in value.items() if isinstance(value, dict) else []:
        yield from uses(rule.get("properties", {}).get(key, rule.get("additionalProperties")), member, (*place, key))
    for index, item in enumerate(value) if isinstance(value, list) else []:
        yield from uses(rule.get("items"), item, (*place, index))


def is_generated(rule: Any) -> bool:
    """Whether a key's rule comes from a table of fields."""
    return isinstance(rule, dict) and "$comment" in rule


def changed(scene: Json, place: Place, value: Any) -> Json:
    scene = copy.deepcopy(scene)
    holder: Any = scene
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    return scene


USED = [(scene, use) for scene in map(read_scene, FORMATS) for use in uses(SCHEMA, scene)]
