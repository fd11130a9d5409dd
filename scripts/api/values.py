"""The values of constants and enumerators, and the defaults that each definition's init function fills in.

They come from a C program that is linked to the libraries. It prints a line for each: the name, the type and the value.
"""

import math
import struct
from collections.abc import Callable
from typing import Any, Union

from .model import ApiError, Entry, by_name, is_definition, is_reserved

PROGRAM = r"""// Made by scripts/api/values.py.
#include <eider/io.h>

#include <inttypes.h>
#include <stdio.h>

#define SHOWER(function, type, format) \
    void function(const char *name, type value) { printf("%s " #type " %" format "\n", name, value); }
SHOWER(show_float, float, ".17g")
SHOWER(show_double, double, ".17g")
SHOWER(show_int, int, "d")
SHOWER(show_uint32, uint32_t, PRIu32)
SHOWER(show_uint64, uint64_t, PRIu64)
#define SHOW(name, value) _Generic(+(value), float: show_float, double: show_double, int: show_int, \
    uint32_t: show_uint32, default: show_uint64)(name, value)

int main(void) {
STATEMENTS
    return 0;
}
"""

Number = Union[int, float, str]


def has_default(field: Entry) -> bool:
    return field["type"] != "ed_def_header" and not is_reserved(field["name"])


class Walker:
    """Builds the value of a field from those of the scalars in it, which `visit` gives from a path and an item."""

    def __init__(self, api: Entry, visit: Callable[[str, Entry], Any]) -> None:
        self.structs, self.aliases, self.visit = by_name(api["structs"]), by_name(api["aliases"]), visit

    def value(self, path: str, item: Entry) -> Any:
        if item.get("array"):
            count, *rest = item["array"]
            return [self.value(f"{path}[{index}]", item | {"array": rest}) for index in range(count)]
        if item.get("pointers"):
            return self.visit(path, item)
        if item["type"] in self.aliases:
            return self.value(path, self.aliases[item["type"]])
        if item["type"] in self.structs:
            fields = filter(has_default, self.structs[item["type"]]["fields"])
            return {field["name"]: self.value(f"{path}.{field['name']}", field) for field in fields}
        return self.visit(path, item)


def named_values(api: Entry) -> list[Entry]:
    return [*api["constants"], *(value for enum in api["enums"] for value in enum["values"])]


def program_source(api: Entry) -> str:
    lines = [f'SHOW("{entry["name"]}", {entry["name"]});' for entry in named_values(api)]

    def show(path: str, item: Entry) -> None:
        lines.append(f'SHOW("{path}", def_{path}{" != NULL" if item.get("pointers") else ""});')

    walker = Walker(api, show)
    for name in (entry["name"] for entry in api["structs"] if is_definition(entry)):
        lines += [f"{name} def_{name};", f"{name}_init(&def_{name});"]
        walker.value(name, {"type": name})
    return PROGRAM.replace("STATEMENTS", "\n".join(f"    {line}" for line in lines))


def shortest_float(value: float) -> float:
    """The number with the fewest digits that has the same bits as a C float."""
    rounded = (float(f"{value:.{digits}g}") for digits in range(1, 10))
    return next(short for short in rounded if struct.pack("f", short) == struct.pack("f", value))


def read_number(c_type: str, text: str) -> Number:
    """A float is written with the fewest digits that give its bits, and an infinity as a string."""
    if c_type not in ("float", "double"):
        return int(text)
    value = float(text)
    if math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return value if c_type == "double" else shortest_float(value)


class Printed:
    def __init__(self, api: Entry, output: str) -> None:
        self.rows = {name: (c_type, text) for name, c_type, text in map(str.split, output.splitlines())}
        self.enums = by_name(api["enums"])

    def number(self, name: str) -> Number:
        if name not in self.rows:
            raise ApiError(f"the program of values does not print {name}, so it is older than the headers")
        return read_number(*self.rows[name])

    def scalar(self, path: str, item: Entry) -> Any:
        number = self.number(path)
        if item.get("pointers"):
            return "built-in" if number else None
        if item["type"] in self.enums:
            values = self.enums[item["type"]]["values"]
            return next((value["name"] for value in values if value["value"] == number), number)
        return bool(number) if item["type"] == "bool" else number


def add_values(api: Entry, output: str) -> None:
    printed = Printed(api, output)
    for entry in named_values(api):
        entry["value"] = printed.number(entry["name"])
    for constant in api["constants"]:
        constant["type"] = printed.rows[constant["name"]][0]
    walker = Walker(api, printed.scalar)
    for definition in filter(is_definition, api["structs"]):
        definition["init"] = f"{definition['name']}_init_sized"
        for field in filter(has_default, definition["fields"]):
            field.update(describe_setting(walker, definition, field))


def describe_setting(walker: Walker, definition: Entry, field: Entry) -> Entry:
    """The keys that only a field of a definition has."""
    return {"default": walker.value(f"{definition['name']}.{field['name']}", field)}
