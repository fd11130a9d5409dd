"""No size, offset, value, default or signature of any release has changed or gone. releases/ has their facts."""

import json
import unittest

from api.abi import RELEASES, broken_promises, list_facts
from api.model import API_JSON, KINDS, Entry, by_name


def read_api() -> Entry:
    api: Entry = json.loads(API_JSON.read_text("utf-8"))
    return api


def new_field(offset: list[int]) -> Entry:
    return {"name": "lift", "type": "float", "offset": offset, "size": [4, 4]}


def end_of(field: Entry) -> list[int]:
    return [offset + size for offset, size in zip(field["offset"], field["size"])]


class Releases(unittest.TestCase):
    def test_each_release_is_kept(self) -> None:
        paths = sorted(RELEASES.glob("*.json"))
        self.assertIn(RELEASES / "0.1.0.json", paths)
        for path in paths:
            with self.subTest(path.stem):
                self.assertEqual(broken_promises(json.loads(path.read_text("utf-8")), read_api()), [])


class Changes(unittest.TestCase):
    """Each test takes the present API as released, and changes it."""

    def setUp(self) -> None:
        self.released, self.api = list_facts(read_api()), read_api()

    def find(self, path: str) -> Entry:
        name, _, member = path.partition(":")
        entry = by_name([entry for kind in KINDS for entry in self.api[kind]])[name]
        members = [*entry.get("fields", []), *entry.get("values", []), *entry.get("parameters", [])]
        return by_name(members)[member] if member else entry

    def broken(self) -> str:
        return "\n".join(broken_promises(self.released, self.api))

    def test_each_kind_of_change_is_found(self) -> None:
        changes: list[tuple[str, Entry]] = [
            ("ed3_hit", {"size": [400, 400]}),
            ("ed3_hit", {"alignment": [16, 16]}),
            ("ed3_body_def", {"size": [8, 8]}),
            ("ed3_vec:y", {"offset": [4, 8]}),
            ("ed3_vec:y", {"type": "int"}),
            ("ed3_vec:y", {"name": "up"}),
            ("ed3_body_def:drag", {"default": 0.5}),
            ("ed3_world_def:gravity", {"default": {"x": 0, "y": -10, "z": 0}}),
            ("ed_mix:ED_MIX_MAXIMUM", {"value": 6}),
            ("ed_mix:ED_MIX_MAXIMUM", {"name": "ED_MIX_LARGEST"}),
            ("ed_mix", {"size": [8, 8]}),
            ("ED_MAX_WAVES", {"value": 128}),
            ("ED_MAX_SIZE", {"type": "double"}),
            ("ed2_angular", {"type": "double"}),
            ("ed3_hull", {"name": "ed3_convex"}),
            ("ed3_world_step", {"name": "ed3_world_advance"}),
            ("ed3_world_step", {"result": {"type": "void"}}),
            ("ed3_world_step", {"inline": True}),
            ("ed3_world_step:time_step", {"type": "double"}),
            ("ed3_world_hash:world", {"const": False}),
            ("ed_allocator.release:size", {"type": "int"}),
        ]
        for path, change in changes:
            with self.subTest(path=path, change=change):
                self.setUp()
                self.find(path).update(change)
                self.assertIn(path.partition(":")[0], self.broken())

    def test_names_comments_and_the_version_are_free(self) -> None:
        self.find("ed3_world_step:time_step")["name"] = "seconds"
        self.find("ed3_world_step")["comment"] = "Steps."
        self.find("ED_VERSION_MINOR")["value"] += 1
        self.api["functions"].append(self.find("ed3_world_step") | {"name": "ed3_world_hop"})
        self.assertEqual(self.broken(), "")

    def test_a_definition_may_grow_at_its_end(self) -> None:
        definition = self.find("ed3_body_def")
        definition["fields"].append(new_field(definition["size"]) | {"default": 1})
        definition["size"] = [size + 8 for size in definition["size"]]
        self.assertEqual(self.broken(), "")

    def test_padding_is_no_room(self) -> None:
        for struct, field in (("ed3_body_def", "type"), ("ed_filter", "group")):
            with self.subTest(struct):
                self.setUp()
                self.find(struct)["fields"].append(new_field(end_of(self.find(f"{struct}:{field}"))))
                self.assertIn(f"{struct}.lift is neither", self.broken())

    def test_reserved_room_may_get_a_meaning(self) -> None:
        reserved = self.find("ed_material:reserved")
        self.find("ed_material")["fields"].append(new_field(reserved["offset"]))
        reserved.update(offset=[at + 4 for at in reserved["offset"]], size=[size - 4 for size in reserved["size"]])
        self.find("ed3_shape_def:material")["default"]["lift"] = 0
        self.assertEqual(self.broken(), "")

    def test_an_enumeration_may_gain_a_value_but_no_count(self) -> None:
        self.find("ed_mix")["values"].append({"name": "ED_MIX_SUM", "value": 100})
        self.assertEqual(self.broken(), "")
        self.find("ed_mix")["values"].append({"name": "ED_MIX_COUNT", "value": 101})
        self.assertIn("ED_MIX_COUNT would have to change", self.broken())
