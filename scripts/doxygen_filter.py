"""Prints a public header with its plain comments rewritten as Doxygen's.

    The comment at the top                  describes the file, and eider.h's is the front page
    A comment above or after a declaration  describes it, and the next functions in its paragraph point to it
    // ---- Title. Words                    starts a section
    A comment that stands alone             is a note on each function up to the next such comment, or section
"""

import re
import sys
from pathlib import Path

FUNCTION = re.compile(r"(?:ED_API|static inline) [^(]*?(\w+)\(")
FRONT_PAGE = """
[The list of files](files.html) has a page for each topic. Names start with `ed3_` in 3D and `ed2_` in 2D, and with
`ed_` where both share them. The comment on a field of a definition ends with its default.
"""


def escape(line: str) -> str:
    """Markdown stays, but for what Doxygen would read as a command, a tag or emphasis."""
    if line.startswith("    "):
        return line
    return re.sub(r"(`[^`]*`)|([\\@<>&#%])", lambda found: found[1] or "\\" + found[2], line).replace("*", "&lowast;")


def describe(brief: list[str], note: str = "") -> str:
    return "/** @brief " + "\n".join(brief) + (f"\n\n@note {note}" if note else "") + "\n*/"


def expand_statuses(code: str) -> str:
    """The table of statuses becomes the enumerators that it makes, each with its text."""
    rows = "".join(f"    {name}, // {text}\n" for name, text in re.findall(r'X\((ED_\w+), "(.*)"\)', code))
    code = re.sub(r"#define ED_STATUS_TABLE(?:.*\\\n)*.*\n\n", "", code)
    return re.sub(r"#define ED_STATUS_ENUMERATOR.*#undef ED_STATUS_ENUMERATOR\n", rows, code, flags=re.DOTALL)


class Rewriter:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.comment: list[str] = []
        self.section_note = ""
        self.note = ""
        self.described = ""  # the function in this paragraph that has the comment
        self.is_in_section = False

    def end_section(self) -> None:
        if self.is_in_section:
            self.lines.append("/** @} */")

    def end_paragraph(self) -> None:
        text = " ".join(self.comment)
        if text.startswith("---- "):
            title, _, self.section_note = text.removeprefix("---- ").partition(". ")
            self.end_section()
            self.lines.append(f"/** @name {title}\n{self.section_note}\n@{{ */")
            self.is_in_section, self.note = True, ""
        elif text:
            self.note = text
        self.comment, self.described = [], ""

    def add_function(self, name: str) -> None:
        brief = self.comment
        if name.endswith("_def_init"):
            brief = ["Fills a definition with its defaults. Every definition must go through this first."]
        elif brief:
            self.described = name
        elif self.described:
            brief = [f"See {self.described}()."]
        notes = " ".join(filter(None, (self.section_note, self.note)))
        if brief or notes:
            self.lines.append(describe(brief, notes) if brief else describe([notes]))

    def add_code(self, line: str) -> None:
        function = FUNCTION.match(line)
        if function:
            self.add_function(function[1])
        elif self.comment:
            self.lines.append(describe(self.comment))
        code, _, remark = line.partition(" // ")
        self.lines.append(f"{code} /**< @brief {escape(remark)} */" if remark else line)
        self.comment = []

    def add(self, line: str) -> None:
        if line.lstrip().startswith("//"):
            self.comment.append(escape(line.lstrip()[3:]))
        elif line.strip():
            self.add_code(line)
        else:
            self.end_paragraph()


def rewrite(path: Path) -> str:
    top, _, code = path.read_text("utf-8").partition("#ifndef")
    text = "\n".join(escape(line[3:]) for line in top.splitlines())
    brief, details = re.split(r"(?<=[.:])\s|$", text, maxsplit=1)
    rewriter = Rewriter()
    rewriter.lines.append(f"/** @file\n@brief {brief}\n\n{details}\n*/")
    if path.name == "eider.h":
        conventions = text.partition("\n")[2]
        rewriter.lines.append(f"/** @mainpage The C API\n{FRONT_PAGE}\n{conventions}\n*/")
    for line in expand_statuses("#ifndef" + code).splitlines():
        rewriter.add(line)
    rewriter.end_section()
    return "\n".join(rewriter.lines)


if __name__ == "__main__":
    sys.stdout.buffer.write(rewrite(Path(sys.argv[1])).encode("utf-8") + b"\n")
