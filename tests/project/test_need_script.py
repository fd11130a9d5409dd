"""scripts/need.sh, on pretend systems whose only commands are stand-ins."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from sources import ROOT

TOOLS = {"cc": "", "make": "", "pkg-config": ""}
ECHO = 'echo "${0##*/} $*"'


def need_build(commands: dict[str, str]) -> tuple[int, str]:
    with tempfile.TemporaryDirectory() as folder:
        for name, body in commands.items():
            Path(folder, name).write_text(f"#!/bin/sh\n{body}\n")
            Path(folder, name).chmod(0o755)
        Path(folder, "env").symlink_to(str(shutil.which("env")))
        command = [str(shutil.which("bash")), str(ROOT / "scripts/need.sh"), "build"]
        done = subprocess.run(command, env={"PATH": folder}, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


class NeedScript(unittest.TestCase):
    def test_it_is_silent_when_nothing_is_missing(self) -> None:
        self.assertEqual(need_build(TOOLS | {"cmake": "", "apt-get": ECHO}), (0, ""))

    def test_root_installs_only_what_is_missing(self) -> None:
        status, output = need_build(TOOLS | {"id": "echo 0", "apt-get": ECHO})
        self.assertEqual(status, 0)
        self.assertIn("Installing the missing packages: cmake\n", output)
        self.assertRegex(output, r"\napt-get .*install .* cmake\n")

    def test_a_user_goes_through_sudo(self) -> None:
        status, output = need_build(TOOLS | {"id": "echo 1000", "apt-get": ECHO, "sudo": ECHO})
        self.assertEqual(status, 0)
        self.assertRegex(output, r"\nsudo .*apt-get .*install .* cmake\n")

    def test_without_sudo_it_gives_the_command(self) -> None:
        status, output = need_build(TOOLS | {"id": "echo 1000", "apt-get": ECHO})
        self.assertEqual(status, 1)
        self.assertIn("as root, and try again: apt-get install cmake\n", output)

    def test_other_systems_get_the_names(self) -> None:
        status, output = need_build(TOOLS | {"pkg-config": "exit 1"})
        self.assertEqual(status, 1)
        self.assertIn("try again: cmake libjson-c-dev\n", output)
