"""Runs the eider command that the environment variable EIDER names."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Union

EIDER = os.environ.get("EIDER", "build/eider")
ROOT = Path(__file__).resolve().parents[2]
SCENES = sorted(ROOT.glob("scenes/*.json"))
FORMATS = sorted(ROOT.glob("tests/io/formats/*/*.json"))

Json = dict[str, Any]
Content = Union[Json, str, bytes]
Outcome = subprocess.CompletedProcess[str]


def eider(*arguments: str, program: str = EIDER) -> Outcome:
    return subprocess.run([program, *arguments], capture_output=True, encoding="utf-8", check=False)


@contextmanager
def scene_file(content: Content, name: str = "scene.json") -> Iterator[str]:
    text = json.dumps(content) if isinstance(content, dict) else content
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(text.encode() if isinstance(text, str) else text)
        yield str(Path(folder, name))


def run(content: Content, *options: str, program: str = EIDER) -> Outcome:
    with scene_file(content) as path:
        return eider("run", path, *options, program=program)


def refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


def report(content: Content, *options: str, program: str = EIDER) -> Json:
    """The JSON output of a run that must succeed in silence."""
    done = run(content, "--json", *options, program=program)
    if done.returncode != 0 or done.stderr:
        raise AssertionError(f"exit {done.returncode}: {done.stderr}")
    return dict(json.loads(done.stdout, parse_constant=refuse_constant))


def last_frame(result: Json) -> Json:
    return dict(result["frames"][-1]["bodies"])


def read_scene(source: Union[Path, str]) -> Json:
    """From a file or a text that has comments only on lines of their own."""
    text = source.read_text(encoding="utf-8") if isinstance(source, Path) else source
    return dict(json.loads(re.sub(r"^\s*//.*", "", text, flags=re.MULTILINE), parse_constant=refuse_constant))


def converted(path: Path, *options: str) -> Json:
    """What `eider convert` writes, which it must do in silence."""
    with scene_file("") as output:
        done = eider("convert", str(path), "-o", output, *options)
        if done.returncode != 0 or done.stderr:
            raise AssertionError(f"exit {done.returncode}: {done.stderr}")
        return read_scene(Path(output))
