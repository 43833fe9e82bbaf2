"""`%%manim`, and scenes as values, in an IPython shell."""

import io
import os
import re
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from PIL import Image

from manimgx import config
from manimgx._engine.video import Film
from manimgx.alias import manim_alias

BESIDE = Path(__file__).parents[2] / "director-pyodide/wheel"
SLIDE = """class Slide(Scene):
    def construct(self):
        square = Square(4, color=TINT, fill_opacity=1).shift(5 * LEFT)
        self.play(square.animate.center())
        self.wait(2)
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a cell, and gives its outputs and its error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell.instance()
    shell.display_formatter.active_types = shell.display_formatter.format_types

    def run(cell):
        with capture_output() as captured:
            result = shell.run_cell(cell, store_history=True)
        return [output.data for output in captured.outputs], result.error_in_exec

    with manim_alias():
        assert run("%load_ext manimgx\nfrom manim import *\nTINT = PURE_RED") == ([], None)
        yield run
    InteractiveShell.clear_instance()


def film_in(output):
    film = Film()
    film.feed(b64decode(re.search(r'<manimgx-player [^>]*src="data:[^,]*,([^"]*)', output["text/html"])[1]))
    film.finish()
    return film


def picture_in(output):
    return Image.open(io.BytesIO(b64decode(output["image/png"]))).convert("RGB")


def test_the_magic_shares_the_notebooks_names_and_keeps_its_flags_to_itself(run):
    [output], _ = run(f"%%manim -qm -v WARNING --disable_caching Slide\n{SLIDE}")
    film = film_in(output)
    assert (film.duration, film.outline()["size"], film.outline()["fps"]) == (3, (1280, 720), 30)
    assert picture_in(output).getpixel((320, 180)) == (255, 0, 0)
    assert config.pixel_width == 1920
    [output], _ = run("TINT = PURE_BLUE\n%manim -s -r 200,100 Slide")
    assert "text/html" not in output and picture_in(output).getpixel((100, 50)) == (0, 0, 255)


def test_with_no_name_the_cells_own_scene_is_shown(run):
    run(SLIDE.replace("Slide", "Earlier"))
    [output], _ = run(f"%%manim\n{SLIDE}")
    assert film_in(output).outline()["scene"] == "Slide"


def test_flags_for_a_file_write_it_and_show_it(run, tmp_path):
    [output], _ = run(f"%%manim -ql -n 0,0 -o part.gif\n{SLIDE}")
    assert b64decode(re.search(r'base64,([^"]*)', output["text/html"])[1]) == (tmp_path / "part.gif").read_bytes()
    [output], _ = run("%manim -ql --format mp4 Slide")
    assert "<video" in output["text/html"] and (tmp_path / output["text/plain"].removeprefix("Wrote ")).is_file()


def test_a_scene_or_its_class_shows_as_its_film(run):
    outputs, _ = run(f"{SLIDE}scene = Slide()\ndisplay(scene, scene, Slide, Square)")
    assert [film_in(output).duration for output in outputs[:3]] == [3, 3, 3]
    assert list(outputs[3]) == ["text/plain"]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (f"%%manim\n{SLIDE.replace('TINT', 'TINTS')}", r"^Cell In\[2\], line 4: NameError.*'TINT'\?\n +square ="),
        (f"%%manim Slid\n{SLIDE}", "Did you mean 'Slide'"),
        (f"%%manim -qz\n{SLIDE}", "invalid choice"),
    ],
)
def test_errors_are_the_authors(run, cell, message):
    outputs, error = run(cell)
    assert not outputs and re.search(message, str(error))


def as_installed(code, *later):
    """Runs Python with what the wheel puts beside the package, and other folders after it. Gives what was printed."""
    path = os.pathsep.join(map(str, [BESIDE / "platlib", *later, *sys.path]))
    command = [sys.executable, "-B", "-c", code]
    return subprocess.run(
        command, env={**os.environ, "PYTHONPATH": path}, capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize(
    "first", ["from manim import *", (BESIDE / "data/etc/ipython/startup/50-manimgx.py").read_text()]
)
def test_an_install_needs_no_load_ext(first, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    cells = [first, "%%manim -s -r 16,9\n" + SLIDE.replace("TINT", "RED")]
    code = f"import IPython\nfor cell in {cells}: IPython.InteractiveShell.instance().run_cell(cell).raise_error()"
    assert "<film Slide>" in as_installed(code)


def test_the_name_manim_is_ours_unless_manim_is_installed(tmp_path):
    assert as_installed("from manim.utils.color import RED; import manimgx; print(RED is manimgx.RED)") == "True\n"
    (tmp_path / "manim").mkdir()
    (tmp_path / "manim/__init__.py").write_text("from .part import NAME")
    (tmp_path / "manim/part.py").write_text("NAME = 'theirs'")
    assert as_installed("from manim import NAME; print(NAME)", tmp_path) == "theirs\n"
