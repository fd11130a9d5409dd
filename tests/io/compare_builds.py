"""compare_builds.py EIDER...: fails unless these builds of the command give the same hashes."""

import sys

from command import ROOT, Content, report
from crowd import STEPS, crowd
from flotsam import flotsam


def main(programs: list[str]) -> int:
    scenes: dict[str, Content] = {path.name: path.read_bytes() for path in sorted(ROOT.glob("scenes/*.json"))}
    scenes |= {f"{dimensions}D {make.__name__}": make(dimensions) for make in (crowd, flotsam) for dimensions in (2, 3)}
    differing = 0
    for name, scene in scenes.items():
        hashes = {program: report(scene, *STEPS, program=program)["hash"] for program in programs}
        same = len(set(hashes.values())) == 1
        print(f"{name}: {'the same' if same else f'DIFFERENT: {hashes}'}")
        differing += not same
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
