"""The engine's tables of fields, which src/fields/field.h describes.

Clang finds the tables, and compiles a program that prints their rows. The tables are inline, so it needs no library.
"""

import json
import struct
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from . import clang
from .model import ROOT, ApiError, Entry
from .values import shortest_float

SOURCE = ROOT / "src"
DIMENSIONS = (2, 3)
TABLE_FUNCTION = "const field_table_t *(void)"

# For each dimension, the tables by their prefixes. A table has `type`, `defaults` (in hex) and `rows`.
Tables = dict[int, dict[str, Entry]]

PROGRAM = r"""
#include <stdio.h>

#define NAMED(type) [FIELD_##type] = #type
static const char *const types[] = {NAMED(FLOAT), NAMED(VEC), NAMED(DIRECTION), NAMED(POINT), NAMED(ROT),
    NAMED(BOOL), NAMED(INT), NAMED(UINT), NAMED(CHOICE), NAMED(FLAGS), NAMED(LAYERS), NAMED(ID), NAMED(BYTES),
    NAMED(RECORD)};

static void show_row(const field_t *row) {
    printf("{\"name\": \"%s\", \"type\": \"%s\", \"offset\": %zu, \"size\": %zu, \"range\": [\"%.17g\", \"%.17g\"]",
           row->name, types[row->type], row->offset, row->size, row->min, row->max);
    if (field_has_key(row)) printf(", \"key\": \"%s\"", field_key(row));
    if (field_is_nested(row)) printf(", \"nested\": \"%s\"", row->record()->type_name);
    printf(", \"required\": %d, \"nullable\": %d, \"checked\": %d, \"words\": {",
           row->flags & FIELD_REQUIRED && !row->applies, !!(row->flags & FIELD_NULLABLE),
           !(row->flags & FIELD_NO_CHECK));
    for (const choice_t *word = row->choices; word && word->name; ++word)
        printf("%s\"%s\": %u", word == row->choices ? "" : ", ", word->name, word->value);
    printf("}}");
}

static void show_table(const char *prefix, const field_table_t *table) {
    printf("{\"name\": \"%s\", \"type\": \"%s\", \"defaults\": \"", prefix, table->type_name);
    for (size_t i = 0; i < table->size; ++i) printf("%02x", ((const unsigned char *)table->defaults)[i]);
    printf("\", \"rows\": [");
    FOR_EACH_FIELD(row, table) {
        if (row != table->fields) printf(", ");
        show_row(row);
    }
    printf("]}\n");
}

int main(void) {
STATEMENTS
}
"""


def includes(source: Path, dimension: int) -> str:
    headers = sorted([*source.glob("fields/**/*.h"), *source.glob("features/**/fields.h")])
    return "".join(f'#include "{path}"\n' for path in headers if path.parent.name != f"{5 - dimension}d")


def read_dimension(include: Path, source: Path, dimension: int) -> dict[str, Entry]:
    code, flags = includes(source, dimension), (f"-I{include}", f"-I{source}", f"-DED_DIM={dimension}")
    names = [name.removesuffix("_fields") for name in clang.find_functions(code, "_fields", TABLE_FUNCTION, *flags)]
    statements = "\n".join(f'    show_table("{name}", {name}_fields());' for name in names)
    with tempfile.TemporaryDirectory() as folder:
        output = clang.compile_and_run(code + PROGRAM.replace("STATEMENTS", statements), Path(folder), *flags)
    return {table["name"]: table for table in map(json.loads, output.splitlines())}


def read_tables(include: Path, source: Path = SOURCE) -> Tables:
    return {dimension: read_dimension(include, source, dimension) for dimension in DIMENSIONS}


def plain_number(value: float) -> float:
    """With the fewest digits that give its bits, as a float if it is one."""
    is_float = struct.unpack("f", struct.pack("f", value))[0] == value
    short = value if value.is_integer() and abs(value) < 2 ** 32 else shortest_float(value) if is_float else value
    return int(short) if short.is_integer() and abs(short) < 1e15 else short


def limits(row: Entry) -> Entry:
    """A row's range in the words of JSON Schema. An end that any finite float is within is left out."""
    low, high = map(float, row["range"])
    found: Entry = {}
    if 0 < low < 1e-38:
        found["exclusiveMinimum"] = 0
    elif low > -3e38:
        found["minimum"] = plain_number(low)
    if high < 3e38:
        found["maximum"] = plain_number(high)
    return found


def default(table: Entry, row: Entry) -> Any:
    """The default of a number, an enumerator, a set of flags or layers, or a vector. Otherwise it is None."""
    data = bytes.fromhex(table["defaults"])[row["offset"]:][:row["size"]]
    if row["type"] in ("FLOAT", "VEC", "DIRECTION"):
        parts = [plain_number(part) for part, in struct.iter_unpack("f", data)]
        return parts[0] if len(parts) == 1 else parts
    formats = {"BOOL": "?", "INT": "i", "UINT": "I", "CHOICE": "I", "FLAGS": "I", "LAYERS": "Q"}
    return struct.unpack(formats[row["type"]], data)[0] if row["type"] in formats else None


# ---- What api.json takes from the tables

NUMERIC = ("FLOAT", "VEC", "POINT", "INT", "UINT", "CHOICE")

# The members of definitions that are no settings, beside pointers, handles and the lengths of arrays.
NOT_SETTINGS = ("header", "reserved", "allocator", "job_system", "geometry")


def members_without_rows(api: Entry, struct_: Entry, rows: set[str]) -> Iterator[str]:
    handles = {entry["name"] for entry in api["structs"] if entry.get("handle")}
    for member in struct_["fields"]:
        is_setting = not (member.get("pointers") or member["type"] in {*handles, "size_t"})
        if is_setting and member["name"] not in {*NOT_SETTINGS, *rows}:
            yield f"{struct_['name']}.{member['name']} has no row in its table of fields"


def table_faults(api: Entry, tables: list[Entry]) -> Iterator[str]:
    """Each setting needs a row, and each definition a kind of its own, which is the second word of its header."""
    kinds: dict[str, str] = {}
    for struct_ in api["structs"]:
        own = [table for table in tables if table["type"] == struct_["name"]]
        if own or ("init" in struct_ and struct_["name"].startswith(("ed2_", "ed3_"))):
            yield from members_without_rows(api, struct_, {row["name"] for table in own for row in table["rows"]})
        for kind in {table["defaults"][8:16] for table in own if "init" in struct_} - {"00000000"}:
            if kinds.setdefault(kind, struct_["name"]) != struct_["name"]:
                yield f"{struct_['name']} has the same kind as {kinds[kind]}"


def add_ranges(api: Entry, tables: Tables) -> None:
    every = [table for by_prefix in tables.values() for table in by_prefix.values()]
    faults = list(table_faults(api, every))
    if faults:
        raise ApiError("\n".join(faults))
    rows = {(table["type"], row["name"]): row for table in every for row in table["rows"]}
    for struct_ in api["structs"]:
        for member in struct_["fields"]:
            row = rows.get((struct_["name"], member["name"]))
            if row and row["checked"] and row["type"] in NUMERIC:
                member["range"] = limits(row)
