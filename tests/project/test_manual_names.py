"""What the manual names and links to exists."""

import re
import unittest

from manual import FENCED, read_pages
from sources import ROOT, read_sources

ARCHITECTURE = "docs/architecture.md"
HEADERS = "\n".join(read_sources("include").values())
WORDS = set(re.findall(r"\w+", HEADERS))
FIELDS = {name: set(re.findall(r"\w+", fields))
          for fields, name in re.findall(r"struct \w+ \{([^}]*)\} (\w+);", HEADERS)}

FOLDERS = ["bench", "bindings", "cmake", "docs", "examples", "include", "io", "scenes", "schema", "scripts", "src",
           "tests", "tools"]
SOURCE_WORDS = {word for path, code in read_sources("src", "io", "tools").items()
                for word in re.findall(r"\w+", f"{path} {code}")}

# The wave shader's own names.
SHADER_WORDS = set(re.findall(r"\bed_water\w*", (ROOT / "include/eider/shaders.h").read_text("utf-8")))


def exists(name: str, field: str) -> bool:
    if field:
        return field in FIELDS.get(name, ())
    if name.endswith("_"):
        return any(word.startswith(name) for word in WORDS)
    return name in WORDS or name in SHADER_WORDS


def unknown_names(page: str) -> list[str]:
    """Of those like ed3_body_create, ED_JOINT_ and ed3_body_def.drag."""
    found = re.finditer(r"\b((?:ed[23]?|ED)_\w*)(?:\.(\w+))?", FENCED.sub("", page))
    return [name[0] for name in found if not exists(name[1], name[2])]


def missing_paths(page: str) -> list[str]:
    """Of those in backquotes that start at one of the repository's folders. A path may have wildcards."""
    paths = re.findall(rf"`((?:{'|'.join(FOLDERS)})/[\w./*-]*)[ `]", FENCED.sub("", page))
    return [path for path in paths if not any(ROOT.glob(path.rstrip("/")))]


def unknown_internal_names(page: str) -> list[str]:
    """Of those in backquotes. A linker name, such as ed3__world_step, stands for the name in the source."""
    names = re.findall(r"`(\w+)`", FENCED.sub("", page))
    return [name for name in names if re.sub(r"^ed[23]?__", "", name) not in WORDS | SOURCE_WORDS]


def anchors(page: str) -> set[str]:
    titles = re.findall(r"^#+ (.*)", FENCED.sub("", page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def dead_links(name: str, page: str) -> list[str]:
    def leads_somewhere(link: str) -> bool:
        file, _, anchor = link.partition("#")
        path = (ROOT / name).parent / file if file else ROOT / name
        return path.exists() and (not anchor or anchor in anchors(path.read_text("utf-8")))

    links = re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', FENCED.sub("", page))
    return [link for link in links if not leads_somewhere(link)]


class Names(unittest.TestCase):
    def test_each_name_is_in_the_headers(self) -> None:
        for name, page in read_pages().items():
            if name != ARCHITECTURE:
                with self.subTest(name):
                    self.assertEqual(unknown_names(page), [])

    def test_each_name_in_the_architecture_is_in_the_source(self) -> None:
        self.assertEqual(unknown_internal_names(read_pages()[ARCHITECTURE]), [])

    def test_each_path_exists(self) -> None:
        for name, page in read_pages().items():
            with self.subTest(name):
                self.assertEqual(missing_paths(page), [])

    def test_each_link_leads_somewhere(self) -> None:
        for name, page in read_pages().items():
            with self.subTest(name):
                self.assertEqual(dead_links(name, page), [])

    def test_the_index_has_every_page(self) -> None:
        pages = read_pages()
        listed = {f"docs/{link}" for link in re.findall(r"\]\(([\w-]+\.md)\)", pages["docs/README.md"])}
        self.assertEqual(listed, set(pages) - {"README.md", "docs/README.md"})

    def test_mistakes_are_found(self) -> None:
        page = "`ed3_body_fly`, `ed3_body_def.drag`, `ed3_body_def.density`, `ED_JOINT_` and `ED_HINGE_`"
        self.assertEqual(unknown_names(page), ["ed3_body_fly", "ed3_body_def.density", "ED_HINGE_"])
        page = "[a](guide.md#errors), [b](guide.md#no-such-part) and [c](nowhere.md)"
        self.assertEqual(dead_links("docs/unity.md", page), ["guide.md#no-such-part", "nowhere.md"])
        page = "`src/step/step.c`, `src/play`, `tests/*/sources.py`, `io/*.cpp` and `scripts/gone.sh 10`"
        self.assertEqual(missing_paths(page), ["src/play", "io/*.cpp", "scripts/gone.sh"])
        page = "`vec_t`, `meeting_t`, `ed3__world_step` and `ed3__world_leap`"
        self.assertEqual(unknown_internal_names(page), ["meeting_t", "ed3__world_leap"])
