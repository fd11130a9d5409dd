"""Each key that comes from a table of fields keeps to the schema's range, and is read and written back.

A key is tried in an object of a fixture, so a new row is tested with no change here.
"""

import json
import shutil
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from command import ROOT, Json, eider, read_scene
from scene_schema import SCHEMA, USED, Place, all_rules, changed, is_generated

WRITTEN_AS_FRAMES = {"joint.axis", "joint.direction"}


class Trial(NamedTuple):
    scene: Json
    place: Place
    rule: Json

    def given(self, value: Any) -> Json:
        return changed(self.scene, self.place, value)


def list_trials() -> dict[str, list[Trial]]:
    """For each row, the places where it could stand, in 3D and in short scenes first."""
    trials: dict[str, list[Trial]] = {rule["$comment"]: [] for rule in filter(is_generated, all_rules(SCHEMA))}
    lengths = {id(scene): len(json.dumps(scene)) for scene in {id(scene): scene for scene, _ in USED}.values()}
    for scene, use in sorted(USED, key=lambda pair: (-pair[0]["dimensions"], lengths[id(pair[0])])):
        for key, rule in use.rule.get("properties", {}).items() if isinstance(use.value, dict) else []:
            if is_generated(rule):
                trials[rule["$comment"]].append(Trial(scene, (*use.place, key), rule))
    return trials


def odd_values(trial: Trial) -> list[Any]:
    """Values that are in range, and that no fixture is likely to have. Other keys may rule some of them out."""
    rule, size = trial.rule, trial.scene["dimensions"]
    kind = rule.get("type") or rule.get("allOf", [{}])[0].get("$ref", "").split("/")[-1]
    words = rule.get("enum") or rule.get("anyOf", [{}])[0].get("enum", [])
    values: dict[str, list[Any]] = {
        "number": [0.28125, 0.53125, 0.96875, 2.03125],
        "integer": [rule.get("default", 0) + 7] if kind == "integer" else [],
        "boolean": [not rule.get("default")],
        "array": [rule.get("items", {}).get("enum", [])[1:2]],
        "vector": [[0.75, 1.25, 0][:size], [-1, 0, 0][:size]],
        "angular": [0.75 if size == 2 else [0.75, 0, 0]],
        "rotation": [0.75 if size == 2 else [0.5, 0.5, 0.5, 0.5]],
        "layers": [[5, 41]],
    }
    return [word for word in words if word != rule.get("default")] or values[kind]


def values_under(key: Any, tree: Any) -> Iterator[Any]:
    for name, part in tree.items() if isinstance(tree, dict) else enumerate(tree) if isinstance(tree, list) else []:
        if name == key:
            yield part
        yield from values_under(key, part)


def is_near(a: Any, b: Any) -> bool:
    if isinstance(a, list):
        return isinstance(b, list) and len(a) == len(b) and all(map(is_near, a, b))
    return bool(abs(a - b) <= 1e-6 * abs(a) if isinstance(a, float) and type(b) in (int, float) else a == b)


def values_beyond(trial: Trial) -> Iterator[Any]:
    bounds = trial.rule.get("items", trial.rule)
    for name, outwards in (("minimum", -1), ("maximum", 1)):
        if name in bounds:
            step = 1 if trial.rule.get("type") == "integer" else abs(bounds[name]) * 1e-3 or 1e-3
            value = bounds[name] + outwards * step
            is_list = "items" in trial.rule and ("minimum" not in trial.rule or trial.scene["dimensions"] == 3)
            yield [value] * trial.scene["dimensions"] if is_list else value


class Fields(unittest.TestCase):
    trials = list_trials()

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        for model in ROOT.glob("tests/io/formats/*/*.obj"):
            shutil.copy(model, self.folder)

    def save(self, scene: Json) -> str:
        (self.folder / "in.json").write_text(json.dumps(scene), encoding="utf-8")
        return str(self.folder / "in.json")

    def comes_back(self, trial: Trial, value: Any) -> bool:
        """Whether the written scene has the value under its key. It must, since no default is such a value."""
        output = self.folder / "out.json"
        # A throw or a grab that has been played is written from the world. Any other action is only copied.
        steps = trial.scene["actions"][trial.place[1]]["step"] if trial.place[0] == "actions" else 0
        for count in sorted({steps, 0}, reverse=True):
            if not eider("convert", self.save(trial.given(value)), "-o", str(output), "--steps", str(count)).returncode:
                if any(is_near(value, found) for found in values_under(trial.place[-1], read_scene(output))):
                    return True
        return False

    def test_each_key_is_written_back(self) -> None:
        for row in sorted(self.trials.keys() - WRITTEN_AS_FRAMES):
            trials = self.trials[row]
            with self.subTest(row):
                self.assertTrue(any(self.comes_back(trial, value) for trial in trials for value in odd_values(trial)))

    def test_a_value_beyond_the_range_is_refused_at_its_key(self) -> None:
        for row, (trial, *_) in self.trials.items():
            for value in values_beyond(trial):
                with self.subTest(row, value=value):
                    done = eider("check", self.save(trial.given(value)))
                    self.assertRegex(done.stderr, rf"{trial.place[-1]}(\[0\])?: must be (at |positive|a whole)")
