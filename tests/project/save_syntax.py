"""What clang's syntax tree says of the code that saves a world: its structs, and the members that each line names.

A place is a struct's name and a chain of its members, such as ("body_store", "dynamics", "velocity", "linear"). An
array stands for its items, so a place has no indices.
"""

import json
import os
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, Optional

from sources import ROOT, Sources

Node = dict[str, Any]
Place = tuple[str, ...]

# Clang's tree leaves out the member of an offsetof, but not that of this older spelling.
OFFSETOF = "-D__builtin_offsetof(type, member)=((size_t)&((type *)0)->member)"
SECTION_FILES = re.compile(r"src/state/(?!(fields|load|save|snapshot|lifetime|validate)\.)\w+\.c"
                           r"|src/features/.*/serialize\w*\.c")
WRAPPERS = {"ImplicitCastExpr", "CStyleCastExpr", "ParenExpr", "UnaryOperator", "ArraySubscriptExpr"}
NOT_SAVED = {"FIELD_NO_SAVE", "FIELD_NOT_KEPT"}


class Member(NamedTuple):
    struct: Optional[str]  # the member's own, or its items'. A pointer has none.
    is_array: bool


class Row(NamedTuple):
    table: str
    member: str
    is_saved: bool
    record: Optional[str]  # the table of a member that is a struct


class Line(NamedTuple):
    """A call, or a copy from one place to another."""

    function: str
    label: str  # a field's name in messages, or else the function that is called or the member that is set
    uses: tuple[str, ...] = ()  # the functions that it calls or passes on
    serializes: tuple[Place, ...] = ()
    rows: tuple[Row, ...] = ()  # if there are any, it serialises only these members of those places
    passes: tuple[tuple[Place, Place], ...] = ()  # a struct that becomes a function's parameter
    copies: tuple[tuple[Place, Place], ...] = ()  # from and to
    is_serializer: bool = False


def feature_structs(sources: Sources, dimension: int) -> dict[str, str]:
    """The type of each feature's state, and the header that has it."""
    own = {path: code for path, code in sources.items() if f"/{5 - dimension}d/" not in path}
    pattern = r"const feature_t [^;=]*= \{[^;]*?\.size = sizeof\((\w+)\)"
    types = [name for code in own.values() for name in re.findall(pattern, code)]
    return {name: next(path for path, code in own.items() if f"}} {name};" in code) for name in types}


def one_file(sources: Sources, dimension: int) -> str:
    """All the sections' code as one file. Static functions that share a name get a number."""
    paths = [path for path in sources if SECTION_FILES.fullmatch(path) and f"/{5 - dimension}d/" not in path]
    code = "".join(f'#include "{header}"\n' for header in feature_structs(sources, dimension).values())
    seen: Counter[str] = Counter()
    for path in paths:
        names = re.findall(r"^static [^=(]*\b(\w+)\(", sources[path], re.MULTILINE)
        repeats = [name for name in names if seen[name]]
        code += "".join(f"#define {name} {name}_{seen[name]}\n" for name in repeats)
        code += f'#include "{path}"\n' + "".join(f"#undef {name}\n" for name in repeats)
        seen.update(names)
    return code


def parse(code: str, dimension: int) -> Node:
    flags = ["-xc", "-std=c17", "-w", "-I.", "-Isrc", "-Iinclude", f"-DED_DIM={dimension}", "-DNDEBUG", OFFSETOF]
    command = [os.environ.get("CLANG", "clang"), *flags, "-fsyntax-only", "-Xclang", "-ast-dump=json", "-"]
    done = subprocess.run(command, input=code, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise RuntimeError(f"clang refuses the sections' files, taken as one:\n{done.stderr}")
    tree: Node = json.loads(re.sub(r'"name": "ed[23]?__', '"name": "', done.stdout))  # as the source has them
    return tree


def inner(node: Node) -> list[Node]:
    children = (child for child in node.get("inner", []) if child)
    return [child for child in children if not child.get("kind", "").endswith(("Comment", "Attr"))]


def walk(node: Node, kind: str = "") -> Iterator[Node]:
    if kind in ("", node.get("kind")):
        yield node
    for child in inner(node):
        yield from walk(child, kind)


def referenced(node: Node, kind: str) -> list[str]:
    declarations = (use["referencedDecl"] for use in walk(node, "DeclRefExpr"))
    return [declaration["name"] for declaration in declarations if declaration["kind"] == kind]


def first_text(node: Node) -> str:
    return next((literal["value"].strip('"') for literal in walk(node, "StringLiteral")), "")


class Structs:
    """The members of every struct, by its tag. A public one is spelt with edn_."""

    def __init__(self, tree: Node) -> None:
        self.members: dict[str, dict[str, Member]] = {}
        self.items: dict[str, Optional[str]] = {}  # of the types that are growable arrays
        self.aliases: dict[str, str] = {}
        for node in inner(tree):
            if node["kind"] == "RecordDecl" and node.get("completeDefinition"):
                self.add(node, self.tag_of(node))
            elif node["kind"] == "TypedefDecl":
                record = next(walk(node, "RecordType"), None)
                if record and not re.search(r"[*\[(]", re.sub(r"\(unnamed.*\)", "", node["type"]["qualType"])):
                    self.aliases[node["name"]] = self.tag_of(record["decl"])

    @staticmethod
    def tag_of(record: Node) -> str:
        return re.sub(r"^ed[23]_", "edn_", record.get("name") or record["id"])

    def named(self, spelling: str) -> Optional[str]:
        """The struct that a type is, points to, or is an array of."""
        words = [word for word in re.findall(r"\w+", spelling.partition("[")[0]) if word != "const"]
        if words[0] == "struct" and "(" not in spelling:
            return self.tag_of({"name": words[1]})
        return self.aliases.get(words[0])

    def add(self, record: Node, tag: str) -> None:
        members = self.members.setdefault(tag, {})
        unnamed = ""
        for node in inner(record):
            if node["kind"] == "RecordDecl" and node.get("completeDefinition"):
                unnamed = self.tag_of(node)
                self.add(node, unnamed)
            elif node["kind"] == "FieldDecl" and "name" not in node:
                members.update(self.members[unnamed])
                if unnamed in self.items:
                    self.items[tag] = self.items[unnamed]
            elif node["kind"] == "FieldDecl":
                spelling = node["type"]["qualType"]
                struct = unnamed if "(unnamed" in spelling else self.named(spelling)
                if node["name"] == "data" and "name" not in record:
                    self.items[tag] = struct
                if struct in self.items:
                    members[node["name"]] = Member(self.items[struct], True)
                else:
                    members[node["name"]] = Member(None if "*" in spelling else struct, False)


class Reader:
    """Finds the lines of the sections' functions."""

    def __init__(self, tree: Node) -> None:
        self.structs = Structs(tree)
        functions = [node for node in inner(tree) if node["kind"] == "FunctionDecl"]
        self.parameters = {node["name"]: [p.get("name") for p in inner(node) if p["kind"] == "ParmVarDecl"]
                           for node in functions}
        self.definitions = {node["name"]: node for node in functions
                            if inner(node) and inner(node)[-1]["kind"] == "CompoundStmt"}
        self.own = {name for name, node in self.definitions.items()
                    if not node.get("inline") and "field" not in self.parameters[name]}
        self.variables = {variable["id"]: variable for name in self.own
                          for variable in walk(self.definitions[name], "VarDecl")}
        variables = (node for node in inner(tree) if node["kind"] == "VarDecl")
        sections = (node for node in variables if "section_t[" in node["type"]["qualType"])
        self.entries = {name for node in sections for name in referenced(node, "FunctionDecl") if name in self.own}

    def struct_of(self, node: Node) -> Optional[str]:
        struct = self.structs.named(node["type"]["qualType"])
        return None if struct in self.structs.items else struct

    def initializer(self, use: Node) -> list[Node]:
        variable = self.variables.get(use["referencedDecl"]["id"], {})
        return inner(variable) if "init" in variable else []

    def places(self, node: Node) -> list[Place]:
        """The places that an expression is or points to. A struct of unknown origin goes by its type."""
        kind, parts = node["kind"], inner(node)
        found: list[Place] = []
        if kind == "MemberExpr":
            is_of_array = self.struct_of(parts[0]) is None and node["name"] in ("data", "raw")
            member = (node["name"],) if node["name"] and not is_of_array else ()
            found = [place + member for place in self.places(parts[0])]
        elif kind in WRAPPERS:
            found = self.places(parts[0])
        elif kind == "ConditionalOperator":
            found = [place for part in parts[1:] for place in self.places(part) if len(place) > 1]
        elif kind == "DeclRefExpr":
            found = [place for value in self.initializer(node) for place in self.places(value)]
        struct = self.struct_of(node)
        return found or ([(struct,)] if struct else [])

    def mentions(self, node: Node) -> list[Place]:
        """The places whose values an expression is made from, without looking into calls."""
        if node["kind"] == "MemberExpr" or ("type" in node and self.struct_of(node)):
            return self.places(node)
        if node["kind"] == "DeclRefExpr":
            parts = self.initializer(node)
        elif node["kind"] == "ArraySubscriptExpr":
            parts = inner(node)[:1]
        else:
            parts = [] if node["kind"] in ("CallExpr", "UnaryExprOrTypeTraitExpr") else inner(node)
        return [place for part in parts for place in self.mentions(part) if len(place) > 1]

    def table(self, name: str) -> list[Row]:
        rows = next(variable for variable in walk(self.definitions[name], "VarDecl") if variable["name"] == "fields")
        return [Row(name, first_text(row), not NOT_SAVED & {*referenced(row, "EnumConstantDecl")},
                    next((used for used in referenced(row, "FunctionDecl") if used.endswith("_fields")), None))
                for row in inner(inner(rows)[0])]

    def saved_rows(self, table: Node, bounds: list[Node]) -> tuple[Row, ...]:
        rows = self.table(referenced(table, "FunctionDecl")[0])
        names = [row.member for row in rows]
        ends = [next((names.index(member["name"]) for member in walk(bound, "MemberExpr")), None) for bound in bounds]
        return tuple(row for row in rows[slice(*ends or [None])] if row.is_saved)

    def call(self, function: str, node: Node) -> Iterator[Line]:
        callee, *arguments = inner(node)
        name = "".join(referenced(callee, "FunctionDecl"))
        given = dict(zip(self.parameters.get(name, []), arguments))
        uses = tuple({*referenced(node, "FunctionDecl")} & self.own - self.called_within(arguments))
        line = Line(function, name, uses, is_serializer=name.startswith("serialize_"))
        if name in ("serialize_fields", "serialize_field_span"):
            rows = self.saved_rows(given["table"], arguments[3:])
            yield line._replace(serializes=tuple(self.places(given["def"])), rows=rows)
        elif line.is_serializer and "field" in given:
            value = next(value for key, value in given.items() if key not in ("stream", "field", "content"))
            places = (place for place in self.mentions(value) if len(place) > 1)
            yield line._replace(label=first_text(given["field"]) or name, serializes=tuple(places))
        elif name in self.own:
            structs = [(value, self.struct_of(value)) for value in arguments]
            yield line._replace(passes=tuple((place, (struct,)) for value, struct in structs if struct
                                             for place in self.places(value) if len(place) > 1))
        elif name == "memcpy":
            yield from self.copy(function, self.mentions(arguments[0]), arguments[1])

    @staticmethod
    def called_within(arguments: list[Node]) -> set[str]:
        calls = (call for argument in arguments for call in walk(argument, "CallExpr"))
        return {name for call in calls for name in referenced(inner(call)[0], "FunctionDecl")}

    def copy(self, function: str, targets: list[Place], value: Node) -> Iterator[Line]:
        is_pointer = "*" in value["type"]["qualType"]  # and so not a copy of the whole of what it points to
        sources = [source for source in self.mentions(value) if len(source) > 1 or not is_pointer]
        copies = tuple((source, target) for source in sources for target in targets if source != target)
        if copies:
            yield Line(function, targets[0][-1], copies=copies)

    def members_in_use(self) -> set[tuple[Optional[str], str]]:
        """Each struct and member that the functions, or the inline ones that they call, mention in any way."""
        called = {name for function in self.own for name in referenced(self.definitions[function], "FunctionDecl")}
        functions = self.own | called & self.definitions.keys()
        uses = (use for function in functions for use in walk(self.definitions[function], "MemberExpr"))
        return {(self.struct_of(inner(use)[0]), use["name"]) for use in uses}

    def lines(self) -> Iterator[Line]:
        for function in sorted(self.own):
            for node in walk(self.definitions[function]):
                if node["kind"] == "CallExpr":
                    yield from self.call(function, node)
                elif node["kind"] == "BinaryOperator" and node["opcode"] == "=":
                    yield from self.copy(function, self.places(inner(node)[0]), inner(node)[1])
                elif node["kind"] == "InitListExpr" and "[" not in node["type"]["qualType"]:
                    struct = self.struct_of(node) or ""
                    for member, value in zip(self.structs.members.get(struct, ()), inner(node)):
                        yield from self.copy(function, [(struct, member)], value)
