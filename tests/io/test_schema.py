"""The schema and the reader have the same keys and words, and the files in formats/ use every one.

The keys that come from tables of fields need not be in those files: test_schema_fields.py tries each of them.
"""

import json
import re
import shutil
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

from command import FORMATS, ROOT, SCENES, Json, converted, eider, read_scene
from jsonschema import Draft7Validator  # type: ignore
from scene_schema import SCHEMA, USED, VALIDATOR, Use, all_rules, changed, is_generated

NONSENSE = "qqqq"
GENERATED = {id(part) for rule in filter(is_generated, all_rules(SCHEMA)) for part in all_rules(rule)}


def choices(rule: Json) -> set[str]:
    """The keys or the words that a rule allows, if it allows no others."""
    return set(rule["properties"] if rule.get("additionalProperties") is False else rule.get("enum", []))


def spoilt(scene: Json, use: Use) -> Json:
    """With a key or a word that the reader does not know, so that it lists those that it does."""
    return changed(scene, (*use.place, NONSENSE) if isinstance(use.value, dict) else use.place, NONSENSE)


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
    def test_it_is_a_schema_and_describes_every_key(self) -> None:
        Draft7Validator.check_schema(SCHEMA)
        for rule in all_rules(SCHEMA):
            for key, part in rule.get("properties", {}).items():
                self.assertTrue(part is True or part.get("description"), key)

    def test_the_reader_has_the_same_keys_and_words(self) -> None:
        fullest = {}
        for scene, use in sorted(USED, key=lambda pair: isinstance(pair[1].value, dict) and len(pair[1].value)):
            if choices(use.rule) and isinstance(use.value, (dict, str)):
                fullest[id(use.rule), scene["dimensions"]] = (scene, use)
        known: dict[int, set[str]] = defaultdict(set)
        for (_, use), words in zip(fullest.values(), readers_choices([spoilt(*pair) for pair in fullest.values()])):
            known[id(use.rule)] |= words
        for rule in filter(choices, all_rules(SCHEMA)):
            if id(rule) in GENERATED and id(rule) not in known:
                continue
            with self.subTest(rule.get("description", sorted(choices(rule)))):
                # The reader knows this key of a sine wave only to explain that it is a Gerstner wave's.
                explained = {"steepness"} if "amplitude" in choices(rule) else set()
                self.assertEqual(known[id(rule)], choices(rule) | explained)

    def test_the_fixtures_use_every_key_and_word(self) -> None:
        keys = {(id(use.rule), key) for _, use in USED if isinstance(use.value, dict) for key in use.value}
        words = {use.value for _, use in USED if "enum" in use.rule and isinstance(use.value, str)}
        for rule in (rule for rule in all_rules(SCHEMA) if id(rule) not in GENERATED):
            own = [key for key, part in rule.get("properties", {}).items() if not (part is True or is_generated(part))]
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
