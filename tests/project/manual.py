"""The manual's pages, and the samples in them."""

import re
from typing import NamedTuple

from sources import ROOT

FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class Sample(NamedTuple):
    language: str
    line: int
    code: str


def read_pages() -> dict[str, str]:
    paths = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    return {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}


def samples(page: str, *languages: str) -> list[Sample]:
    return [Sample(found[1], page.count("\n", 0, found.start(2)) + 1, found[2])
            for found in FENCED.finditer(page) if found[1] in languages]
