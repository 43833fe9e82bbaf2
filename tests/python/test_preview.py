"""`manimgx preview`, in a window under Xvfb and over HTTP."""

import http.client
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
import pytest

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
SCENE = """
from manimgx import *

class First(Scene):
    def construct(self):
        self.add(Square(30, fill_opacity=1, color={color}))
        {then}

class Second(Scene):
    def construct(self):
        self.add(Square(30, fill_opacity=1, color="#0000FF"))
"""


def save(file, color='"#FF0000"', then="self.wait(0.1)"):
    file.write_text(SCENE.format(color=color, then=then))


def until(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


class Display:
    def __init__(self, folder, number):
        self.file, self.env = folder / "Xvfb_screen0", os.environ | {"DISPLAY": f":{number}", "WAYLAND_DISPLAY": ""}

    def picture(self):
        return np.fromfile(self.file, np.uint8)[-640 * 360 * 4 :].reshape(360, 640, 4)[..., 2::-1]

    def shows(self, color):
        return until(lambda: tuple(self.picture()[20, 20]) == color)

    def press(self, key):
        command = f"xdotool mousemove 99 99 search --name scene.py windowfocus --sync key {key}"
        subprocess.run(command.split(), env=self.env, check=True)


@pytest.fixture
def display(tmp_path):
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x360x24", "-fbdir", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield Display(tmp_path, int(server.stdout.readline()))
        server.terminate()


@contextmanager
def previewing(file, *flags, env=None):
    command = [sys.executable, "-m", "manimgx", "preview", file, "-r", "640x360", *flags]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0


def test_a_save_is_shown_and_cuts_a_run_that_is_out_of_date(tmp_path, display):
    file, colors = tmp_path / "scene.py", tmp_path / "palette.py"
    save(file)
    with previewing(file, env=display.env) as process:
        display.shows(RED)
        save(file, then="print('stuck', flush=True)\n        while True: pass")
        assert process.stdout.readline() == "stuck\n"
        colors.write_text("TINT = '#00FF00'")
        save(file, color="__import__('palette').TINT")
        display.shows(GREEN)
        colors.write_text("TINT = '#FF0000'")
        display.shows(RED)
        display.press("n")
        display.shows(BLUE)


def test_a_scene_that_fails_leaves_the_window_up_with_its_error(tmp_path, display):
    file = tmp_path / "scene.py"
    save(file)
    with previewing(file, env=display.env) as process:
        display.shows(RED)
        save(file, color="oops")
        assert any("oops" in line for line in process.stderr)
        until(lambda: tuple(display.picture()[160, 320]) != RED)
        display.shows(RED)
        save(file, color='"#00FF00"')
        until(lambda: tuple(display.picture()[160, 320]) == GREEN)


def test_a_script_renders_to_a_window(tmp_path, display):
    script = (
        "from manimgx.preview import Window\nwith Window(size=(640, 360)) as w:\n    Second().render(take=w); input()"
    )
    file = tmp_path / "scene.py"
    file.write_text(SCENE.format(color=None, then="") + script)
    with subprocess.Popen([sys.executable, file], env=display.env, stdin=subprocess.PIPE) as process:
        display.shows(BLUE)
        process.communicate(b"\n")
    assert process.returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_it_says_what_to_do(tmp_path):
    save(tmp_path / "scene.py")
    env = {name: value for name, value in os.environ.items() if not name.startswith(("DISPLAY", "WAYLAND"))}
    command = [sys.executable, "-m", "manimgx", "preview", tmp_path / "scene.py"]
    result = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert "--web" in result.stderr
    assert "Traceback" not in result.stderr


def test_the_web_preview_answers_only_its_own_pages(tmp_path):
    save(tmp_path / "<scene>.py")
    with previewing(tmp_path / "<scene>.py", "--web") as process:
        address = process.stdout.readline().split("http://")[1].strip("/\n")
        assert address.startswith("127.0.0.1:")

        def ask(path, body=None, **headers):
            connection = http.client.HTTPConnection(address, timeout=30)
            connection.request("POST" if body else "GET", path, body, headers)
            return connection.getresponse()

        assert b"<title>&lt;scene&gt;.py</title>" in ask("/").read()
        assert ask("/../__init__.py").status == 404
        assert ask("/messages", Host="elsewhere.test").status == 403
        assert ask("/scene", "Second", Origin="http://elsewhere.test").status == 403
        with ask("/messages") as messages:

            def chosen():
                while True:
                    head = messages.read(5)
                    body = messages.read(int.from_bytes(head[1:], "little"))
                    if head.startswith(b"N"):
                        return json.loads(body)["scenes"]["chosen"]

            assert chosen() == "First"
            assert ask("/scene", "Second").status == 200
            assert chosen() == "Second"
