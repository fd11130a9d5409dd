"""Types, between the spelling that clang prints and the keys that api.json has."""

from .model import ApiError, Entry


def read_type(spelling: str) -> Entry:
    """Takes apart a spelling such as `const struct ed3_hull *const *` or `float[129][4]`."""
    head, *bounds = spelling.replace("]", "").split("[")
    words = head.replace("*", " ").split()
    names = [word for word in words if word not in ("const", "struct", "enum")]
    if len(names) != 1 or not names[0].isidentifier():
        raise ApiError(f"the type `{spelling}` needs a typedef, or a name from stdint.h")
    # Whether clang prints bool or _Bool depends on its version.
    entry: Entry = {"type": "bool" if names[0] == "_Bool" else names[0]}
    if words[0] == "const":
        entry["const"] = True
    if "*" in head:
        entry["pointers"] = head.count("*")
    if bounds:
        entry["array"] = [int(bound) for bound in bounds]
    return entry


def spell_type(item: Entry) -> str:
    bounds = "".join(f"[{bound}]" for bound in item.get("array", []))
    stars = "*" * item.get("pointers", 0)
    return f"{'const ' if item.get('const') else ''}{item['type']}{stars}{bounds}"
