"""The project's C code as text, so that a check can be tried on a changed copy."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# From a path below the root to the file's text.
Sources = dict[str, str]

TEXT_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|//[^\n]*|/\*.*?\*/""", re.DOTALL)


def without_comments(code: str) -> str:
    return TEXT_OR_COMMENT.sub(lambda found: found[1] or " ", code)


def read_sources(*folders: str) -> Sources:
    paths = sorted(path for folder in folders for path in (ROOT / folder).rglob("*.[ch]"))
    return {path.relative_to(ROOT).as_posix(): without_comments(path.read_text("utf-8")) for path in paths}
