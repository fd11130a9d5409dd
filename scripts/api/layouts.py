"""Sizes, alignments and offsets, as clang lays the types out for each target."""

from pathlib import Path

from . import clang
from .model import ApiError, Entry

# Each measure is a list with one number for each of these. The triples in one row must agree.
TARGETS = {
    "64-bit": (clang.USUAL_TARGET, "aarch64-linux-gnu", "arm64-apple-macos", "x86_64-windows-gnu"),
    "wasm32": ("wasm32-unknown-unknown",),
}


def list_measures(api: Entry) -> list[tuple[Entry, str, str]]:
    """Each is an entry, its key, and the C expression that gives the value."""
    measures = [(enum, "size", f"sizeof({enum['name']})") for enum in api["enums"] if not enum.get("flags")]
    for struct in api["structs"]:
        name = struct["name"]
        measures += [(struct, "size", f"sizeof({name})"), (struct, "alignment", f"_Alignof({name})")]
        for field in struct["fields"]:
            measures.append((field, "offset", f"offsetof({name}, {field['name']})"))
            measures.append((field, "size", f"sizeof((({name} *)0)->{field['name']})"))
    return measures


def add_layouts(api: Entry, include: Path) -> None:
    measures = list_measures(api)
    expressions = [expression for _, _, expression in measures]
    for triples in TARGETS.values():
        columns = [clang.evaluate(include, expressions, triple) for triple in triples]
        for (entry, key, expression), values in zip(measures, zip(*columns)):
            if len(set(values)) > 1:
                raise ApiError(f"{expression} differs between targets: {dict(zip(triples, values))}")
            entry.setdefault(key, []).append(values[0])
