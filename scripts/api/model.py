"""The description of the API in memory, which has the same form as schema/api.json."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "include"
API_JSON = ROOT / "schema/api.json"

# A JSON object: the whole description, a declaration, or a field, parameter, result or enumerator.
Entry = dict[str, Any]

KINDS = ("constants", "enums", "aliases", "objects", "structs", "callbacks", "functions")


class ApiError(Exception):
    """The headers or the rules have something that cannot be described."""


def unprefixed(name: str) -> str:
    """The name without ed_, ed2_ or ed3_."""
    return name.partition("_")[2]


def by_name(entries: list[Entry]) -> dict[str, Entry]:
    return {entry["name"]: entry for entry in entries}


def is_definition(struct: Entry) -> bool:
    return bool(struct["fields"][0]["type"] == "ed_def_header")


def is_reserved(field_name: str) -> bool:
    return field_name == "reserved"


def typed_items(api: Entry) -> Iterator[tuple[Entry, str, Entry]]:
    """Every field, parameter and result, after its declaration and its name. A result's name is `return`."""
    for struct in api["structs"]:
        for field in struct["fields"]:
            yield struct, field["name"], field
    for function in api["callbacks"] + api["functions"]:
        yield function, "return", function["result"]
        for parameter in function["parameters"]:
            yield function, parameter["name"], parameter
