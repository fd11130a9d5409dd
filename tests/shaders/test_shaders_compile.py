"""Khronos's reference compiler accepts the water's source in each language, version and stage."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

GLSL, HLSL, UNKNOWN = "0", "1", "2"
USE = "ed_water_position({0}) + ed_water_normal({0}) * ed_water_height({0})"
GLSL_MAINS = {
    "vert": f"in vec2 still; void main() {{ gl_Position = vec4({USE.format('still')}, 1.0); }}",
    "frag": f"in vec2 still; out vec4 color; void main() {{ color = vec4({USE.format('still')}, 1.0); }}",
}
HLSL_MAINS = {
    stage: f"float4 main(float2 still : TEXCOORD0) : {meaning} {{ return float4({USE.format('still')}, 1.0); }}"
    for stage, meaning in (("vert", "SV_Position"), ("frag", "SV_Target"))
}
HLSL_OPTIONS = ("-D", "-V", "-e", "main")


def source(language: str) -> str:
    return subprocess.check_output([os.environ["PRINT_SHADER"], language], text=True)


def complaints(text: str, stage: str, *options: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        name = f"water.{stage}"
        Path(folder, name).write_text(text + "\n")
        command = [os.environ["GLSLANG"], *options, name]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    said = (done.stdout + done.stderr).strip().removeprefix(name)
    return said or (f"exit {done.returncode}" if done.returncode else "")


class ShadersCompile(unittest.TestCase):
    def test_glsl(self) -> None:
        for version in ("330 core", "460 core", "300 es", "320 es"):
            for stage, main in GLSL_MAINS.items():
                with self.subTest(version=version, stage=stage):
                    self.assertEqual(complaints(f"#version {version}\n{source(GLSL)}{main}", stage), "")

    def test_hlsl(self) -> None:
        for stage, main in HLSL_MAINS.items():
            with self.subTest(stage=stage):
                self.assertEqual(complaints(source(HLSL) + main, stage, *HLSL_OPTIONS), "")

    def test_each_compiler_refuses_the_other_language(self) -> None:
        self.assertIn("ERROR", complaints(f"#version 330\n{source(HLSL)}{GLSL_MAINS['vert']}", "vert"))
        self.assertIn("ERROR", complaints(source(GLSL) + HLSL_MAINS["vert"], "vert", *HLSL_OPTIONS))

    def test_an_unknown_language_has_no_source(self) -> None:
        with self.assertRaises(subprocess.CalledProcessError) as caught:
            source(UNKNOWN)
        self.assertEqual(caught.exception.returncode, 2)
