"""Each library's public symbols are exactly the functions that schema/api.json gives it."""

import json
import os
import subprocess
import tempfile
import unittest

from api.model import API_JSON
from test_symbols import global_symbols

API = json.loads(API_JSON.read_text("utf-8"))
LIBRARIES = {"eider": os.environ["ENGINE_LIBRARY"], "eider-io": os.environ["IO_LIBRARY"]}


def described(library: str) -> set[str]:
    headers = {header for module in API["modules"] if module["library"] == library for header in module["headers"]}
    return {entry["name"] for entry in API["functions"] if entry["header"] in headers and not entry.get("inline")}


def exported(path: str) -> set[str]:
    """A name with two underscores is internal."""
    return {name for name in global_symbols(path) if name.startswith(("ed_", "ed2_", "ed3_")) and "__" not in name}


class Exports(unittest.TestCase):
    def test_the_libraries_export_what_is_described(self) -> None:
        for library, path in LIBRARIES.items():
            with self.subTest(library):
                self.assertTrue(described(library))
                self.assertEqual(exported(path), described(library))

    def test_a_missing_and_an_extra_function_are_found(self) -> None:
        names = described("eider-io") - {"ed_scene_play"} | {"ed_scene_hop", "ed3__internal"}
        code = "".join(f"void {name}(void) {{}}\n" for name in names)
        with tempfile.TemporaryDirectory() as folder:
            command = [os.environ.get("CC", "cc"), "-x", "c", "-c", "-o", f"{folder}/io.o", "-"]
            subprocess.run(command, input=code, text=True, check=True)
            self.assertEqual(exported(f"{folder}/io.o") ^ described("eider-io"), {"ed_scene_play", "ed_scene_hop"})
