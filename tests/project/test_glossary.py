"""A search for each usual term in docs/glossary.md finds it in the code that the glossary gives for it."""

import re
import unittest

from sources import ROOT

HEADING = "## Where the code is"


def read_terms(page: str) -> list[tuple[list[str], list[str]]]:
    """The terms and the paths of each row. Commas part the terms, and each path is in backquotes."""
    rows = [line.split("|")[1:-1] for line in page.partition(HEADING)[2].splitlines() if line.startswith("| ")]
    return [(terms.strip().split(", "), re.findall(r"`([^`]+)`", paths)) for terms, paths in rows if terms != " Term "]


def read_code(path: str) -> str:
    place = ROOT / path
    return "\n".join(file.read_text("utf-8") for file in [place, *place.rglob("*.[ch]")] if file.is_file())


def is_in(term: str, code: str) -> bool:
    """As `grep -i` would find it, on one line and from the start of a word. An acronym must be a whole word."""
    return bool(re.search(rf"\b{re.escape(term)}" + (r"\b" if term.isupper() else ""), code, re.IGNORECASE))


def lost_terms(page: str) -> list[str]:
    lost = []
    for terms, paths in read_terms(page):
        files = [read_code(path) for path in paths]
        lost += [term for term in terms if not all(files) or not is_in(term, "\n".join(files))]
    return lost


class Glossary(unittest.TestCase):
    def test_each_term_is_in_its_code(self) -> None:
        page = (ROOT / "docs/glossary.md").read_text("utf-8")
        self.assertTrue(read_terms(page))
        self.assertEqual(lost_terms(page), [])

    def test_a_wrong_term_or_path_is_found(self) -> None:
        rows = ("| Term | Code |\n|---|---|\n| BVH, octree, BV | `src/tree` |\n"
                "| Leaf | `src/tree`, `src/cloth` |\n| Rope | |\n")
        self.assertEqual(lost_terms(f"{HEADING}\n{rows}"), ["octree", "BV", "Leaf", "Rope"])
