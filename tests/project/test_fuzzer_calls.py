"""The API fuzzer, which makes random calls, can reach every public function of the engine."""

import re
import unittest

from sources import Sources, read_sources

FUNCTION = re.compile(r"^(?!#)\w[^\n;{}()]*?(\w+)\([^;{}]*\) \{\n(.*?)^\}", re.MULTILINE | re.DOTALL)


def of_dimension(sources: Sources, dimension: int, folder: str) -> str:
    other = re.compile(rf"(/|_){5 - dimension}d[/.]|/io\.h")
    code = "\n".join(text for path, text in sources.items() if path.startswith(folder) and not other.search(path))
    return code.replace("edn_", f"ed{dimension}_")


def unreached(sources: Sources, dimension: int) -> set[str]:
    headers = of_dimension(sources, dimension, "include/")
    mentions: dict[str, set[str]] = {}
    for name, body in FUNCTION.findall(headers + of_dimension(sources, dimension, "tests/support/")):
        mentions.setdefault(name, set()).update(re.findall(r"\w+", body))
    reached: set[str] = set()
    waiting = {"fuzzer_act"}
    while waiting:
        reached |= waiting
        waiting = {word for name in waiting for word in mentions.get(name, ())} - reached
    return set(re.findall(r"^ED_API [^(]*?(\w+)\(", headers, re.MULTILINE)) - reached


class FuzzerCalls(unittest.TestCase):
    sources = read_sources("include", "tests/support")

    def test_it_reaches_every_function(self) -> None:
        for dimension in (2, 3):
            self.assertEqual(unreached(self.sources, dimension), set())

    def test_a_new_function_is_found(self) -> None:
        added = {"include/eider/2d/hop.h": "\nED_API void ed2_body_hop(void);\n"}
        self.assertEqual(unreached(self.sources | added, 2), {"ed2_body_hop"})

    def test_an_operation_that_is_never_done_does_not_count(self) -> None:
        path = "tests/support/api_fuzzer/fuzzer.c"
        changed = {path: self.sources[path].replace("fuzz_characters", "fuzzer_step")}
        self.assertIn("ed3_character_jump", unreached(self.sources | changed, 3))
