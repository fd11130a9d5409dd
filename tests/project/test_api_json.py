"""The two schemas and src/math/public_names.h are what `make generated` would write."""

import copy
import difflib
import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from api.describe import describe
from api.field_tables import SOURCE, add_ranges, read_tables
from api.json_text import api_text, schema_text
from api.model import API_JSON, INCLUDE, ApiError, Entry, by_name
from api.public_names import PUBLIC_NAMES, public_names_text
from api.scene_schema import SCENE_SCHEMA, updated_schema

TABLES = read_tables(INCLUDE)
SCHEMA = json.loads(SCENE_SCHEMA.read_text("utf-8"))
VALUES_PROGRAM = Path(os.environ["API_VALUES"])
ADVICE = "the file is stale: run `make generated`"


def stale_lines(path: Path, text: str) -> list[str]:
    lines = difflib.unified_diff(path.read_text("utf-8").splitlines(), text.splitlines(), n=0)
    return [line for line in lines if line[0] in "+-"][2:]


def describe_changed(*changes: tuple[str, str, str]) -> Entry:
    """From a copy of the headers. Each change is a header, a text in it, and what replaces the text."""
    with tempfile.TemporaryDirectory() as folder:
        include = Path(shutil.copytree(INCLUDE, Path(folder, "include")))
        for name, old, new in changes:
            header = include / "eider" / name
            header.write_text(header.read_text("utf-8").replace(old, new, 1), "utf-8")
        return describe(include, VALUES_PROGRAM, TABLES)


class GeneratedFiles(unittest.TestCase):
    api = describe(INCLUDE, VALUES_PROGRAM, TABLES)

    def test_api_json_is_fresh(self) -> None:
        self.assertEqual(stale_lines(API_JSON, api_text(self.api)), [], ADVICE)

    def test_the_public_names_are_fresh(self) -> None:
        self.assertEqual(stale_lines(PUBLIC_NAMES, public_names_text(self.api)), [], ADVICE)

    def test_the_scene_schema_is_fresh(self) -> None:
        self.assertEqual(stale_lines(SCENE_SCHEMA, schema_text(updated_schema(SCHEMA, self.api, TABLES))), [], ADVICE)

    def test_a_new_row_gives_the_scene_schema_its_key(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(shutil.copytree(SOURCE, Path(folder, "src")))
            table = source / "fields/shape.h"
            row = 'FIELD(calls_hook, BOOL, false, 0, 1, 1'
            table.write_text(table.read_text("utf-8").replace(f"{row}, .flags = FIELD_NO_KEY", row), "utf-8")
            shape = updated_schema(SCHEMA, self.api, read_tables(INCLUDE, source))["definitions"]["shape"]
        rule = shape["properties"]["calls_hook"]
        self.assertEqual((rule["type"], rule["default"]), ("boolean", False))
        self.assertIn("hook", rule["description"])
        self.assertTrue(all(branch["then"]["properties"]["calls_hook"] is True for branch in shape["allOf"]))

    def test_a_setting_with_no_row_and_a_kind_used_twice_are_refused(self) -> None:
        tables = copy.deepcopy(TABLES)
        del tables[3]["grab"]["rows"][-1]
        tables[2]["grab"]["defaults"] = tables[2]["body"]["defaults"]
        with self.assertRaises(ApiError) as caught:
            add_ranges(copy.deepcopy(self.api), tables)
        self.assertIn(f"ed3_grab_def.{TABLES[3]['grab']['rows'][-1]['name']} has no row", str(caught.exception))
        self.assertRegex(str(caught.exception), "ed2_(grab|body)_def has the same kind as ed2_(grab|body)_def")

    def test_the_text_is_json_and_loses_nothing(self) -> None:
        self.assertEqual(json.loads(api_text(self.api)), self.api)

    def test_known_facts_are_described(self) -> None:
        structs = by_name(self.api["structs"])
        self.assertEqual(structs["ed_allocator"]["size"], [24, 12])
        self.assertEqual([field["offset"] for field in structs["ed_allocator"]["fields"]], [[0, 0], [8, 4], [16, 8]])
        world = by_name(structs["ed3_world_def"]["fields"])
        self.assertEqual(world["gravity"]["default"], {"x": 0, "y": -9.81, "z": 0})
        self.assertEqual(world["sub_steps"]["range"], {"minimum": 1, "maximum": 64})
        self.assertEqual([world[name]["default"] for name in ("simd", "diagnostic")], ["ED_SIMD_AUTO", "built-in"])
        self.assertEqual(by_name(structs["ed2_joint_def"]["fields"])["break_force"]["default"], "Infinity")
        self.assertEqual(by_name(self.api["constants"])["ED_WATER_UNIFORM_COUNT"]["value"], 129)
        allocate = by_name(self.api["callbacks"])["ed_allocator.allocate"]
        self.assertEqual(list(by_name(allocate["parameters"])), ["context", "size", "alignment"])

    def test_changed_headers_make_both_files_stale(self) -> None:
        hop = "// Hops.\nED_API void ed{}_hop(float height);\n\n// Lands.\n\nED_END_DECLS"
        api = describe_changed(
            ("2d/body.h", "ED_END_DECLS", hop.format(2)),
            ("3d/body.h", "ED_END_DECLS", hop.format(3)),
            ("stepper.h", "    double pending_time;", "    // Above.\n    char pad; // Beside.\n double pending_time;"),
        )
        stale = "\n".join(stale_lines(API_JSON, api_text(api)))
        self.assertRegex(stale, r'"ed3_hop",\n.*\n.*"comment": "Hops."')
        self.assertIn('"pad", "type": "char", "offset": [8, 8], "size": [1, 1], "comment": "Above. Beside."', stale)
        self.assertIn('"pending_time", "type": "double", "offset": [16, 16]', stale)
        self.assertEqual(stale_lines(PUBLIC_NAMES, public_names_text(api)), ["+#define edn_hop DIM_PUBLIC(hop)"])

    def test_what_cannot_be_described_is_refused(self) -> None:
        for code, message in [
            ("extern int ed_count;", "ed_count is a VarDecl"),
            ("struct ed_bits { int low : 2; };", "bit-field"),
            ("typedef struct ed_wide { long count; } ed_wide;", r"sizeof\(ed_wide\) differs between targets"),
            ("#define ED_NEW 1", "does not print ED_NEW"),
        ]:
            with self.subTest(code), self.assertRaisesRegex(ApiError, message):
                describe_changed(("stepper.h", "ED_END_DECLS", f"{code}\nED_END_DECLS"))
