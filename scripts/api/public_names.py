"""src/math/public_names.h: an edn_ name for each public name that the engine has in both dimensions."""

from .model import KINDS, ROOT, Entry, unprefixed

PUBLIC_NAMES = ROOT / "src/math/public_names.h"

OPENING = """\
// Code that serves both dimensions writes edn_ for ed2_ or ed3_. Include math/dim.h, not this.
// `make generated` writes this file.
#pragma once

"""


def public_names_text(api: Entry) -> str:
    headers = {header for module in api["modules"] if module["library"] == "eider" for header in module["headers"]}
    entries = (entry for kind in KINDS for entry in api[kind] if entry["header"] in headers)
    names = {entry["name"] for entry in entries if entry["name"].isidentifier()}
    shared = sorted(name for name in set(map(unprefixed, names)) if {f"ed2_{name}", f"ed3_{name}"} <= names)
    return OPENING + "".join(f"#define edn_{name} DIM_PUBLIC({name})\n" for name in shared)
