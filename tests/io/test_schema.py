"""The schema and the reader have the same keys and words, and the files in formats/ use every one."""

import copy
import json
import re
import shutil
import tempfile
import unittest
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, Union

from command import FORMATS, ROOT, SCENES, Json, converted, eider, read_scene
from jsonschema import Draft7Validator  # type: ignore

SCHEMA: Json = json.loads((ROOT / "schema/scene.schema.json").read_text(encoding="utf-8"))
VALIDATOR = Draft7Validator(SCHEMA)
NONSENSE = "qqqq"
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


def choices(rule: Json) -> set[str]:
    """The keys or the words that a rule allows, if it allows no others."""
    return set(rule["properties"] if rule.get("additionalProperties") is False else rule.get("enum", []))


def spoilt(scene: Json, use: Use) -> Json:
    """With a key or a word that the reader does not know, so that it lists those that it does."""
    scene = copy.deepcopy(scene)
    place = (*use.place, NONSENSE) if isinstance(use.value, dict) else use.place
    holder: Any = scene
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = NONSENSE
    return scene


def readers_choices(scenes: list[Json]) -> list[set[str]]:
    with tempfile.TemporaryDirectory() as folder:
        for model in ROOT.glob("tests/io/formats/*/*.obj"):
            shutil.copy(model, folder)
        paths = [Path(folder, f"{i}.json") for i in range(len(scenes))]
        for path, scene in zip(paths, scenes):
            path.write_text(json.dumps(scene), encoding="utf-8")
        lines = eider("check", *map(str, paths)).stderr.splitlines()
    found = [re.fullmatch(r".*; the choices are (.*)", line) for line in lines]
    assert len(found) == len(scenes) and all(found), lines
    return [set(match[1].split(", ")) for match in found if match]


class Schema(unittest.TestCase):
    fixtures = [read_scene(path) for path in FORMATS]
    used = [(scene, use) for scene in fixtures for use in uses(SCHEMA, scene)]

    def test_it_is_a_schema_and_describes_every_key(self) -> None:
        Draft7Validator.check_schema(SCHEMA)
        for rule in all_rules(SCHEMA):
            for key, part in rule.get("properties", {}).items():
                self.assertTrue(part is True or part.get("description"), key)

    def test_the_reader_has_the_same_keys_and_words(self) -> None:
        fullest = {}
        for scene, use in sorted(self.used, key=lambda pair: isinstance(pair[1].value, dict) and len(pair[1].value)):
            if choices(use.rule) and isinstance(use.value, (dict, str)):
                fullest[id(use.rule), scene["dimensions"]] = (scene, use)
        known: dict[int, set[str]] = defaultdict(set)
        for (_, use), words in zip(fullest.values(), readers_choices([spoilt(*pair) for pair in fullest.values()])):
            known[id(use.rule)] |= words
        for rule in filter(choices, all_rules(SCHEMA)):
            with self.subTest(rule.get("description", sorted(choices(rule)))):
                # The reader knows this key of a sine wave only to explain that it is a Gerstner wave's.
                explained = {"steepness"} if "amplitude" in choices(rule) else set()
                self.assertEqual(known[id(rule)], choices(rule) | explained)

    def test_the_fixtures_use_every_key_and_word(self) -> None:
        keys = {(id(use.rule), key) for _, use in self.used if isinstance(use.value, dict) for key in use.value}
        words = {use.value for _, use in self.used if "enum" in use.rule and isinstance(use.value, str)}
        for rule in all_rules(SCHEMA):
            own = [key for key, part in rule.get("properties", {}).items() if part is not True]
            self.assertEqual([key for key in own if (id(rule), key) not in keys], [], rule.get("description"))
            self.assertLessEqual(set(rule.get("enum", [])), words | {key for _, key in keys})

    def test_shipped_and_written_scenes_are_valid(self) -> None:
        scenes = {path.name: read_scene(path) for path in SCENES + FORMATS}
        scenes |= {f"{path.name}, written": converted(path, "--steps", "10") for path in FORMATS}
        for name, scene in scenes.items():
            with self.subTest(name):
                self.assertEqual([error.message for error in VALIDATOR.iter_errors(scene)], [])

    def test_mistakes_are_invalid(self) -> None:
        balls = [{"type": "sphere"}, {"type": "sphere", "radius": -1}, {"type": "sphere", "radius": 1, "size": [1, 1]}]
        for shape in (*balls, {"type": "egg"}):
            self.assertFalse(VALIDATOR.is_valid({"dimensions": 3, "bodies": [{"shapes": [shape]}]}), shape)
        self.assertFalse(VALIDATOR.is_valid({"dimensions": 3, "version": 2}))
