"""Each public header compiles on its own, twice over, as C99 and as C++."""

import os
import subprocess
import unittest

from sources import ROOT, read_sources

C99 = [os.environ.get("CC", "cc"), "-x", "c", "-std=c99"]
CXX = [os.environ.get("CXX", "c++"), "-x", "c++", "-std=c++11"]
STRICT = ["-fsyntax-only", "-Wall", "-Wextra", "-Wconversion", "-Wpedantic", "-Werror"]


def complaints(compiler: list[str], code: str) -> str:
    command = [*compiler, *STRICT, "-I", str(ROOT / "include"), "-"]
    done = subprocess.run(command, input=code, capture_output=True, text=True, check=False)
    return done.stderr or ("" if done.returncode == 0 else "failed")


class HeadersAlone(unittest.TestCase):
    def test_each_header_compiles(self) -> None:
        headers = [path.removeprefix("include/") for path in read_sources("include")]
        self.assertIn("eider/eider.h", headers)
        for header in headers:
            for compiler in (C99, CXX):
                with self.subTest(header=header, compiler=compiler):
                    self.assertEqual(complaints(compiler, f"#include <{header}>\n" * 2), "")

    def test_code_outside_either_language_is_found(self) -> None:
        self.assertIn("size_t", complaints(C99, "size_t needs_an_include;\n"))
        self.assertIn("error", complaints(C99, "struct unnamed { union { int a; float b; }; };\n"))
        self.assertIn("error", complaints(CXX, "int class;\n"))
