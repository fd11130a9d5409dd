"""The comments round a place in a header. scripts/doxygen_filter.py reads them by the same conventions.

Clang says where each declaration is. Its own attachment of comments would not do: it keeps only one of the two that a
field may have, and has none for macros, sections or functions that share a comment.
"""

from itertools import groupby, takewhile
from pathlib import Path

SECTION = "---- "


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("//")


def prose(lines: list[str]) -> str:
    """Joins the lines of each paragraph. An indented paragraph is code or a formula, and keeps its lines."""
    texts = [line.lstrip()[3:] for line in lines]
    paragraphs = [list(group) for has_text, group in groupby(texts, bool) if has_text]
    return "\n\n".join(("\n" if lines[0].startswith(" ") else " ").join(lines) for lines in paragraphs)


class Header:
    def __init__(self, path: Path) -> None:
        self.bytes = path.read_bytes()
        self.lines = self.bytes.decode("utf-8").splitlines()

    def line_at(self, offset: int) -> int:
        return self.bytes.count(b"\n", 0, offset)

    def opening(self) -> str:
        return prose(list(takewhile(is_comment, self.lines)))

    def above(self, line: int) -> str:
        return prose(list(takewhile(is_comment, reversed(self.lines[:line])))[::-1])

    def of_member(self, line: int) -> str:
        """The comment above a field, an enumerator or a macro, and then the one beside it."""
        return f"{self.above(line)} {self.lines[line].partition(' // ')[2]}".strip()

    def of_function(self, line: int) -> str:
        """A function with no comment of its own shares the nearest one above it in its paragraph."""
        while self.lines[line - 1].strip() and not is_comment(self.lines[line - 1]):
            line -= 1
        return self.above(line)

    def notes(self, line: int) -> list[str]:
        """The words after the section's title, and the last comment in the section that stands alone."""
        section, note = "", ""
        for has_text, group in groupby(self.lines[:line + 1], bool):
            paragraph = list(group)
            if has_text and all(map(is_comment, paragraph)):
                note = prose(paragraph)
                if note.startswith(SECTION):
                    section, note = note.partition(". ")[2], ""
        return [text for text in (section, note) if text]
