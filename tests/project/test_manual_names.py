"""What the manual names and links to exists."""

import re
import unittest

from manual import FENCED, read_pages
from sources import ROOT, read_sources

HEADERS = "\n".join(read_sources("include").values())
WORDS = set(re.findall(r"\w+", HEADERS))
FIELDS = {name: set(re.findall(r"\w+", fields))
          for fields, name in re.findall(r"struct \w+ \{([^}]*)\} (\w+);", HEADERS)}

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
            # That page is about the inside.
            if name != "docs/architecture.md":
                with self.subTest(name):
                    self.assertEqual(unknown_names(page), [])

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
