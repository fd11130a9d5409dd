"""What the public headers declare, from clang's syntax tree."""

from pathlib import Path
from typing import NamedTuple, Optional

from . import clang
from .c_types import read_type
from .clang import Node, children
from .comments import Header
from .model import KINDS, ApiError, Entry

# What a binding may wrap: the header to include, and the library to link.
MODULES = {
    "2d": ("eider/eider2d.h", "eider"),
    "3d": ("eider/eider3d.h", "eider"),
    "io": ("eider/io.h", "eider-io"),
}

NOT_CONSTANTS = {"ED_API", "ED_BEGIN_DECLS", "ED_END_DECLS"}


class Place(NamedTuple):
    header: str
    offset: int


def commented(entry: Entry, comment: str) -> Entry:
    return entry | {"comment": comment} if comment else entry


def signature(function: Node) -> Entry:
    parameters = children(function, "ParmVarDecl")
    if function.get("variadic") or not all("name" in parameter for parameter in parameters):
        raise ApiError(f"each parameter of {function['name']} needs a name")
    return {
        "result": read_type(function["type"]["qualType"].partition("(")[0]),
        "parameters": [{"name": node["name"], **read_type(node["type"]["qualType"])} for node in parameters],
    }


class Reader:
    def __init__(self, include: Path) -> None:
        self.include = include.resolve()
        paths = sorted(self.include.rglob("*.h"))
        self.headers = {path.relative_to(self.include).as_posix(): Header(path) for path in paths}
        self.header_names: dict[str, Optional[str]] = {}
        self.found: dict[str, list[Entry]] = {kind: [] for kind in KINDS}
        self.callback_prototypes: list[str] = []

    # ---- Places

    def header_of(self, location: Node) -> Optional[str]:
        """None for a place outside the public headers. What a macro makes is where the macro is used."""
        file = location.get("expansionLoc", location).get("file", "")
        if file not in self.header_names:
            path = Path(file).resolve()
            is_public = self.include in path.parents
            self.header_names[file] = path.relative_to(self.include).as_posix() if is_public else None
        return self.header_names[file]

    def start(self, node: Node) -> Place:
        begin = node["range"]["begin"]
        return Place(str(self.header_of(begin)), begin.get("expansionLoc", begin)["offset"])

    def line_of(self, node: Node) -> tuple[Header, int]:
        place = self.start(node)
        header = self.headers[place.header]
        return header, header.line_at(place.offset)

    def public_nodes(self, entry_header: str) -> list[Node]:
        tree = clang.syntax_tree(self.include, f"#include <{entry_header}>\n")
        return [node for node in tree["inner"] if self.header_of(node["loc"])]

    def declaration(self, name: str, node: Node) -> Entry:
        header, line = self.line_of(node)
        return commented({"name": name, "header": self.start(node).header}, header.above(line))

    # ---- Each kind of declaration

    def add_function(self, node: Node) -> None:
        header, line = self.line_of(node)
        entry = commented({"name": node["name"], "header": self.start(node).header}, header.of_function(line))
        if header.notes(line):
            entry["notes"] = header.notes(line)
        if node.get("inline"):
            entry["inline"] = True
        self.found["functions"].append(entry | signature(node))

    def add_callback(self, name: str, node: Node, declarator: str) -> None:
        """The tree has no parameter names for a function type, so `name_callbacks` has it parsed as a function."""
        place, end = self.start(node), node["range"]["end"]
        text = self.headers[place.header].bytes[place.offset:end["offset"] + end["tokLen"]].decode("utf-8")
        function = f"eider_callback{len(self.callback_prototypes)}"
        self.callback_prototypes.append(text.removeprefix("typedef ").replace(declarator, function, 1) + ";\n")
        self.found["callbacks"].append(self.declaration(name, node))

    def name_callbacks(self) -> None:
        tree = clang.syntax_tree(self.include, clang.EVERYTHING + "".join(self.callback_prototypes))
        functions = [node for node in children(tree, "FunctionDecl") if node["name"].startswith("eider_callback")]
        for callback, function in zip(self.found["callbacks"], functions):
            callback.update(signature(function))

    def field(self, struct: str, node: Node) -> Entry:
        if node.get("isBitfield") or "name" not in node:
            raise ApiError(f"{struct} has a bit-field or a field with no name")
        name, spelling = node["name"], node["type"]["qualType"]
        if "(*)" in spelling:
            self.add_callback(f"{struct}.{name}", node, f"(*{name})")
            field_type = {"type": f"{struct}.{name}", "pointers": 1}
        else:
            field_type = read_type(spelling)
        header, line = self.line_of(node)
        return commented({"name": name, **field_type}, header.of_member(line))

    def add_struct(self, node: Node) -> None:
        if node["tagUsed"] != "struct" or "name" not in node:
            raise ApiError(f"{self.start(node).header} has a union, or a struct with no tag")
        if node.get("completeDefinition"):
            fields = [self.field(node["name"], field) for field in children(node, "FieldDecl")]
            self.found["structs"].append(self.declaration(node["name"], node) | {"fields": fields})

    def enumerator(self, node: Node, enum_line: int) -> Entry:
        header, line = self.line_of(node)
        if "spellingLoc" in node["loc"]:  # a row of ED_STATUS_TABLE, whose text describes it
            comment = header.lines[header.line_at(node["loc"]["spellingLoc"]["offset"])].split('"')[1]
        else:
            comment = header.of_member(line) if line != enum_line else ""
        return commented({"name": node["name"]}, comment)

    def add_enum(self, node: Node) -> None:
        """A set of flags has no name in C, so ED_LOCK_POSITION_X and its fellows are given the name ed_lock_flag."""
        values = [self.enumerator(value, self.line_of(node)[1]) for value in children(node, "EnumConstantDecl")]
        name = node.get("name") or f"ed_{values[0]['name'].split('_')[1].lower()}_flag"
        flags = {} if node.get("name") else {"flags": True}
        self.found["enums"].append(self.declaration(name, node) | flags | {"values": values})

    def add_typedef(self, node: Node) -> None:
        name, spelling = node["name"], node["type"]["qualType"]
        if "(" in spelling:
            self.add_callback(name, node, name)
        elif spelling not in (f"struct {name}", f"enum {name}"):
            self.found["aliases"].append(self.declaration(name, node) | read_type(spelling))
        elif all(name != entry["name"] for entry in self.found["structs"] + self.found["enums"]):
            self.found["objects"].append(self.declaration(name, node))

    def add_constants(self) -> None:
        """Clang says which macros there are, but not where."""
        names = {name for name in clang.object_macros(self.include) if name.startswith("ED_")} - NOT_CONSTANTS
        for path, header in self.headers.items():
            for line, words in enumerate(text.split() for text in header.lines):
                if words[:1] == ["#define"] and words[1] in names:
                    entry = {"name": words[1], "header": path}
                    self.found["constants"].append(commented(entry, header.of_member(line)))

    def read(self) -> Entry:
        adders = {"FunctionDecl": self.add_function, "RecordDecl": self.add_struct, "EnumDecl": self.add_enum,
                  "TypedefDecl": self.add_typedef}
        modules: list[Entry] = []
        seen: dict[str, str] = {}  # each header's library
        for name, (entry_header, library) in MODULES.items():
            nodes = self.public_nodes(entry_header)
            for node in (node for node in nodes if self.start(node).header not in seen):
                if node["kind"] not in adders:
                    raise ApiError(f"{node.get('name')} is a {node['kind']}, which api.json cannot describe")
                adders[node["kind"]](node)
            paths = dict.fromkeys(self.start(node).header for node in nodes)
            own = [path for path in paths if seen.setdefault(path, library) == library]
            modules.append({"name": name, "include": entry_header, "library": library, "headers": own})
        self.name_callbacks()
        self.add_constants()
        headers = [{"name": path, "comment": header.opening()} for path, header in self.headers.items()]
        return {"modules": modules, "headers": headers, **self.found}


def read_declarations(include: Path) -> Entry:
    """The description without its layouts, values and rules. It needs no built library."""
    return Reader(include).read()
