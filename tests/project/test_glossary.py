"""Each file or folder that docs/glossary.md gives for a usual term exists."""

import re
import unittest

from sources import ROOT

HEADING = "## Where the code is"


def read_terms(page: str) -> list[tuple[list[str], list[str]]]:
    """The terms and the paths of each row. Commas part the terms, and each path is in backquotes."""
    rows = [line.split("|")[1:-1] for line in page.partition(HEADING)[2].splitlines() if line.startswith("| ")]
    return [(terms.strip().split(", "), re.findall(r"`([^`]+)`", paths)) for terms, paths in rows if terms != " Term "]


def terms_with_no_code(page: str) -> list[str]:
    return [terms[0] for terms, paths in read_terms(page)
            if not paths or not all((ROOT / path).exists() for path in paths)]


class Glossary(unittest.TestCase):
    def test_each_path_exists(self) -> None:
        page = (ROOT / "docs/glossary.md").read_text("utf-8")
        self.assertTrue(read_terms(page))
        self.assertEqual(terms_with_no_code(page), [])

    def test_a_wrong_or_missing_path_is_found(self) -> None:
        rows = "| Term | Code |\n|---|---|\n| BVH | `src/tree` |\n| Cloth, flag | `src`, `src/cloth` |\n| Rope | |\n"
        self.assertEqual(terms_with_no_code(f"{HEADING}\n{rows}"), ["Cloth", "Rope"])
