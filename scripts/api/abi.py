"""The facts that a release promises to keep, and the ways in which a later API may add to them.

A definition may gain fields at its end, any struct may give a meaning to its `reserved` room, an enumeration may gain
values, and there may be new declarations. Nothing else may change.
"""

from collections.abc import Iterator
from typing import Any

from .c_types import spell_type
from .model import ROOT, Entry, is_definition, is_reserved

RELEASES = ROOT / "tests/project/releases"

Span = tuple[float, float]


def signature(function: Entry) -> str:
    parameters = ", ".join(map(spell_type, function["parameters"]))
    return f"{'inline ' if function.get('inline') else ''}{spell_type(function['result'])}({parameters})"


def list_facts(api: Entry) -> Entry:
    """Tables by name. A struct's fact is its size and alignment, and a field's is its type, offset and size."""
    fields = {f"{struct['name']}.{field['name']}": field for struct in api["structs"] for field in struct["fields"]}
    return {
        "constants": {entry["name"]: [entry["type"], entry["value"]] for entry in api["constants"]
                      if not entry["name"].startswith("ED_VERSION_")},
        "enumerators": {f"{enum['name']}.{value['name']}": value["value"]
                        for enum in api["enums"] for value in enum["values"]},
        "types": {**{entry["name"]: "opaque" for entry in api["objects"]},
                  **{entry["name"]: spell_type(entry) for entry in api["aliases"]},
                  **{entry["name"]: entry["size"] for entry in api["enums"] if "size" in entry},
                  **{entry["name"]: signature(entry) for entry in api["callbacks"]}},
        "structs": {entry["name"]: [entry["size"], entry["alignment"]] for entry in api["structs"]
                    if not is_definition(entry)},
        "definitions": {entry["name"]: [entry["size"], entry["alignment"]] for entry in api["structs"]
                        if is_definition(entry)},
        "fields": {path: [spell_type(field), field["offset"], field["size"]] for path, field in fields.items()},
        "defaults": {path: field["default"] for path, field in fields.items() if "default" in field},
        "functions": {entry["name"]: signature(entry) for entry in api["functions"]},
    }


def is_within(old: Any, new: Any) -> bool:
    """A default that is a struct may have gained a field, from that struct's reserved room."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    return bool(old == new)


def has_not_shrunk(old: list[list[int]], new: list[list[int]]) -> bool:
    return all(before <= after for olds, news in zip(old, new) for before, after in zip(olds, news))


def changed_facts(released: Entry, present: Entry) -> Iterator[str]:
    for kind, table in released.items():
        is_kept = has_not_shrunk if kind == "definitions" else is_within
        for name, old in table.items():
            if kind == "fields" and is_reserved(name.partition(".")[2]):
                continue
            if name not in present[kind]:
                yield f"{name} has gone from the {kind}"
            elif not is_kept(old, present[kind][name]):
                yield f"{name}, in the {kind}, was {old} and is {present[kind][name]}"


def room_in(released: Entry, struct: str, target: int) -> list[Span]:
    """Where new fields may go. Padding is no room, since an old program leaves anything there."""
    spans = {path.partition(".")[2]: (offset[target], offset[target] + size[target])
             for path, (_, offset, size) in released["fields"].items() if path.startswith(f"{struct}.")}
    room: list[Span] = [span for name, span in spans.items() if is_reserved(name)]
    if struct in released["definitions"]:
        room.append((max(end for _, end in spans.values()), float("inf")))
    return room


def misplaced_fields(released: Entry, present: Entry) -> Iterator[str]:
    for path, (_, offsets, sizes) in present["fields"].items():
        struct, _, name = path.partition(".")
        is_new = path not in released["fields"] or is_reserved(name)
        if is_new and (struct in released["structs"] or struct in released["definitions"]):
            fits = (any(start <= offset and offset + size <= end for start, end in room_in(released, struct, target))
                    for target, (offset, size) in enumerate(zip(offsets, sizes)))
            if not all(fits):
                yield f"{path} is neither in reserved room nor at the end of a definition"


def broken_promises(released: Entry, api: Entry) -> list[str]:
    present = list_facts(api)
    counts = [f"{name} would have to change when its enumeration gains a value"
              for name in present["enumerators"] if name.endswith("_COUNT")]
    return [*changed_facts(released, present), *misplaced_fields(released, present), *counts]
