"""Runs clang on the public headers and the tables of fields. The variable CLANG may name the program."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

from .model import ApiError

Node = dict[str, Any]

# The headers need only clang's own stdbool.h, stddef.h and stdint.h, so no target's C library has to be installed.
FLAGS = ("-ffreestanding", "-nostdlibinc")
USUAL_TARGET = "x86_64-linux-gnu"
EVERYTHING = "#include <eider/io.h>\n"


def invoke(code: str, *flags: str) -> str:
    command = [os.environ.get("CLANG", "clang"), "-x", "c", "-std=c17", *flags, "-"]
    try:
        done = subprocess.run(command, input=code, capture_output=True, encoding="utf-8", check=False)
    except OSError as error:
        raise ApiError(f"{command[0]} cannot be run: {error.strerror}") from error
    if done.returncode:
        raise ApiError(f"clang refuses the headers:\n{done.stderr}")
    return done.stdout


def run(include: Path, code: str, *flags: str, target: str = USUAL_TARGET) -> str:
    return invoke(code, *FLAGS, f"--target={target}", f"-I{include}", *flags)


def compile_and_run(code: str, folder: Path, *flags: str) -> str:
    invoke(code, *flags, "-o", str(folder / "program"))
    return subprocess.check_output([folder / "program"], encoding="utf-8")


def find_functions(code: str, part: str, c_type: str, *flags: str) -> list[str]:
    """The functions of a type whose names have `part` in them. Clang prints one tree after another."""
    text = invoke(code, "-fsyntax-only", "-Xclang", "-ast-dump=json", "-Xclang", f"-ast-dump-filter={part}", *flags)
    nodes = json.loads("[" + text.replace("\n}\n{", "},{") + "]")
    return [node["name"] for node in nodes if node["kind"] == "FunctionDecl" and node["type"]["qualType"] == c_type]


def syntax_tree(include: Path, code: str, *flags: str, target: str = USUAL_TARGET) -> Node:
    """Every location in the tree names its file, which clang prints only where it changes."""
    file = ""

    def name_file(node: Node) -> Node:
        nonlocal file
        if "offset" in node:
            file = node.setdefault("file", file)
        return node

    text = run(include, code, "-fsyntax-only", "-Xclang", "-ast-dump=json", *flags, target=target)
    tree: Node = json.loads(text, object_hook=name_file)
    return tree


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def object_macros(include: Path) -> list[str]:
    """The names of the macros that take no arguments."""
    names = (line.split()[1] for line in run(include, EVERYTHING, "-E", "-dM").splitlines())
    return [name for name in names if "(" not in name]


def evaluate(include: Path, sizes: list[str], target: str) -> list[int]:
    """The values of expressions such as sizeof and offsetof. Each becomes an array's bound, which clang prints."""
    arrays = "".join(f"char array{index}[{size} + 1];\n" for index, size in enumerate(sizes))
    code = f"{EVERYTHING}struct eider_sizes {{\n{arrays}}};\n"
    struct = syntax_tree(include, code, "-Xclang", "-ast-dump-filter=eider_sizes", target=target)
    return [int(field["type"]["qualType"].partition("[")[2][:-1]) - 1 for field in children(struct, "FieldDecl")]
