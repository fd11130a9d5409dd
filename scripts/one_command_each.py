"""one_command_each.py FROM TO: copies a compilation database, keeping one way of compiling each file."""

import json
import sys
from pathlib import Path

PREFERRED = ("-DED_DIM=3", "-DED_PATH_avx2")


def main(source: Path, target: Path) -> None:
    commands = json.loads(source.read_text("utf-8"))
    commands.sort(key=lambda entry: sum(flag in entry["command"] for flag in PREFERRED))
    target.write_text(json.dumps(list({entry["file"]: entry for entry in commands}.values())), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
