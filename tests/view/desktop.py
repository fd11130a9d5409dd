"""An X server of the test's own, and a viewer on it that gets real mouse and key events from xdotool."""

import json
import os
import subprocess
import tempfile
import threading
import unittest
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar, Union

from command import EIDER, ROOT, Json, Outcome

# Seconds after which a condition that has not come about is taken never to. No test waits this long and passes.
PATIENCE = 120

LEFT, MIDDLE, RIGHT, WHEEL_UP = 1, 2, 3, 4

Place = Sequence[float]


def shipped(name: str) -> str:
    return str(ROOT / f"scenes/{name}.json")


def without_display() -> dict[str, str]:
    """Wayland has a default socket, which an empty runtime folder hides."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    return {name: value for name, value in os.environ.items() if name not in hidden}


@contextmanager
def x_server(*options: str) -> Iterator[dict[str, str]]:
    """Gives the environment for its clients. Xvfb picks a free display, and writes its number when it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1000x800x24", "-nolisten", "tcp", "-noreset", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            number = server.stdout.readline().strip()
            if not number:
                raise AssertionError("Xvfb did not start")
            yield without_display() | {"DISPLAY": f":{number}", "LIBGL_ALWAYS_SOFTWARE": "1"}
        finally:
            server.terminate()


def run_view(environment: dict[str, str], *arguments: str, folder: Union[str, Path] = ".") -> Outcome:
    return subprocess.run([Path(EIDER).resolve(), "view", *arguments], env=environment, cwd=folder, timeout=PATIENCE,
                          capture_output=True, encoding="utf-8", check=False)


class Viewer:
    """A running `eider view --json`. Places are in its window."""

    def __init__(self, environment: dict[str, str], *arguments: str) -> None:
        self.environment = environment
        self.process = subprocess.Popen([EIDER, "view", "--json", "--samples=1", *arguments], env=environment,
                                        stdout=subprocess.PIPE, encoding="utf-8", errors="replace")
        self.status: Json = {}
        self.history: list[Json] = []
        self.window = ""
        self.has_ended = False
        self.news = threading.Condition()
        self.reader = threading.Thread(target=self.read)
        self.reader.start()

    def read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                with self.news:
                    self.status = json.loads(line)
                    self.history.append(self.status)
                    self.news.notify_all()
        with self.news:
            self.has_ended = True
            self.news.notify_all()

    def focus(self) -> None:
        self.until(lambda status: True)
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--pid", self.process.pid).split()[0]
        self.xdotool("windowfocus", "--sync", self.window)
        self.next_frames()

    def close(self) -> None:
        """SDL takes the signal as a request to quit."""
        self.xdotool("mouseup", LEFT, "mouseup", MIDDLE, "mouseup", RIGHT, "keyup", "w", "keyup", "d", "keyup", "shift")
        self.process.terminate()
        self.reader.join(PATIENCE)
        if self.reader.is_alive():
            self.process.kill()
        if self.process.wait() != 0:
            raise AssertionError(f"the viewer ended with {self.process.returncode}")

    def until(self, holds: Callable[[Json], object]) -> Json:
        with self.news:
            self.news.wait_for(lambda: self.has_ended or (self.status and holds(self.status)), PATIENCE)
            if not self.status or not holds(self.status):
                raise AssertionError(f"it never came about; the last frame was {self.status}")
            return self.status

    def once(self, holds: Callable[[Json], object]) -> Json:
        """The first frame, past or to come, in which something holds that may not last."""
        self.until(lambda _: any(map(holds, self.history)))
        return next(filter(holds, self.history))

    def next_frames(self) -> Json:
        """A frame that began after all that has been sent."""
        frame = self.status["frame"]
        return self.until(lambda status: status["frame"] >= frame + 3)

    def after_steps(self, count: int) -> Json:
        step = self.status["step"]
        return self.until(lambda status: status["step"] >= step + count)

    def xdotool(self, *words: object) -> str:
        return subprocess.check_output(["xdotool", *map(str, words)], env=self.environment, text=True, timeout=PATIENCE)

    def move(self, place: Place) -> None:
        self.xdotool("mousemove", "--window", self.window, round(place[0]), round(place[1]))

    def press(self, place: Place, button: int = LEFT) -> None:
        self.move(place)
        self.next_frames()
        self.xdotool("mousedown", button)
        self.next_frames()

    def release(self, button: int = LEFT) -> Json:
        self.xdotool("mouseup", button)
        return self.next_frames()

    def click(self, place: Place) -> Json:
        self.press(place)
        return self.release()

    def use(self, label: str, right: float = 0) -> Json:
        """Clicks a control of the panel, this far to the right of its middle."""
        x, y = self.until(lambda status: label in status["controls"])["controls"][label]
        return self.click((x + right, y))


class DesktopTest(unittest.TestCase):
    environment: ClassVar[dict[str, str]]

    @classmethod
    def setUpClass(cls) -> None:
        server = x_server()
        cls.environment = server.__enter__()
        cls.addClassCleanup(server.__exit__, None, None, None)

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, scene: Json, name: str = "scene.json") -> str:
        (self.folder / name).write_text(json.dumps(scene), "utf-8")
        return str(self.folder / name)

    def open(self, *arguments: str) -> Viewer:
        viewer = Viewer(self.environment, *arguments)
        self.addCleanup(viewer.close)
        viewer.focus()
        return viewer

    def last_status(self, *arguments: str, folder: Union[str, Path] = ".") -> Json:
        """Of a run that must succeed."""
        done = run_view(self.environment, "--json", "--samples=1", *arguments, folder=folder)
        self.assertEqual(done.returncode, 0, done.stderr)
        return dict(json.loads(done.stdout.splitlines()[-1]))
