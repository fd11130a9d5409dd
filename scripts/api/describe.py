"""Puts the whole description together."""

import subprocess
from pathlib import Path

from .declarations import read_declarations
from .field_tables import Tables, add_ranges
from .layouts import TARGETS, add_layouts
from .model import Entry, by_name
from .rules import add_rules
from .values import add_values

# Rises when a key of api.json goes or changes its meaning.
FORMAT = 1


def describe(include: Path, values_program: Path, tables: Tables) -> Entry:
    api = read_declarations(include)
    add_layouts(api, include)
    add_values(api, subprocess.check_output([values_program], encoding="utf-8"))
    add_rules(api)
    for struct in api["structs"]:
        if [(field["name"], field["type"]) for field in struct["fields"]] == [("id", "uint64_t")]:
            struct["handle"] = True
    add_ranges(api, tables)
    constants = by_name(api["constants"])
    version = ".".join(str(constants[f"ED_VERSION_{part}"]["value"]) for part in ("MAJOR", "MINOR", "PATCH"))
    note = "Made by `make generated`. docs/bindings.md describes this file."
    return {"comment": note, "format": FORMAT, "version": version, "targets": list(TARGETS), **api}
