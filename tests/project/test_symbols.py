"""Every global symbol of the static libraries has one of Eider's prefixes, to keep clear of a game's."""

import os
import subprocess
import sys
import tempfile
import unittest

# Two underscores start the compiler's own symbols, such as the sanitizers'.
PREFIXES = ("ed_", "ed2_", "ed3_", "__")


def global_symbols(path: str) -> list[str]:
    listing = subprocess.check_output([os.environ.get("NM", "nm"), "-g", "-P", path], text=True)
    rows = [line.split() for line in listing.splitlines() if not line.endswith(":")]
    names = [row[0] for row in rows if len(row) > 1 and row[1] not in "Uwv"]
    return [name.removeprefix("_") for name in names] if sys.platform == "darwin" else names


def strays(path: str) -> list[str]:
    return sorted({name for name in global_symbols(path) if not name.startswith(PREFIXES)})


class Symbols(unittest.TestCase):
    def test_the_libraries_have_no_strays(self) -> None:
        for library in os.environ["LIBRARIES"].split(":"):
            with self.subTest(library=library):
                self.assertTrue(global_symbols(library))
                self.assertEqual(strays(library), [])

    def test_a_stray_is_found(self) -> None:
        code = "static int own; int count = 1; int edge(void) { return own; } void ed_fine(void) {}"
        with tempfile.TemporaryDirectory() as folder:
            command = [os.environ.get("CC", "cc"), "-x", "c", "-c", "-o", f"{folder}/stray.o", "-"]
            subprocess.run(command, input=code, text=True, check=True)
            self.assertEqual(strays(f"{folder}/stray.o"), ["count", "edge"])
