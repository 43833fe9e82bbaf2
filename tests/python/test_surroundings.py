"""The command line among other renders, and in a home that it cannot write to."""

import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from manimgx.text.fonts import FOLDER

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's font settings and capabilities")

PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1
# Naming a font of the machine's is what makes a render write to the user's cache.
SCENE = """from manim import *
import warnings
warnings.simplefilter("error")
class Film(Scene):
    def construct(self):
        self.add(Square(4, color=PURE_RED, fill_opacity=1), Text("★", font="Noto Sans Symbols2").to_edge(UP))
        self.play(Write(MathTex("x^2").to_edge(DOWN)))
"""


@pytest.fixture
def start(tmp_path):
    """Starts Python in a folder with a scene, a font and a home of its own."""
    for folder in ("fonts", "home"):
        (tmp_path / folder).mkdir()
    shutil.copy(f"{FOLDER}/NotoSansSymbols2-Regular.ttf", tmp_path / "fonts")
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}/fonts</dir></fontconfig>")
    (tmp_path / "film.py").write_text(SCENE, encoding="utf-8")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")} | {
        "HOME": str(tmp_path / "home"),
        "FONTCONFIG_FILE": str(tmp_path / "fonts.conf"),
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    # Permissions bind root too, once it has given up the right to pass them by. For others the call does nothing.
    humble = f"ctypes.CDLL(None).prctl({PR_CAPBSET_DROP}, {CAP_DAC_OVERRIDE}, 0, 0, 0)"
    launcher = f"import ctypes, os, sys; {humble}; os.execv(sys.executable, [sys.executable, *sys.argv[1:]])"

    def start(*arguments):
        command = [sys.executable, "-c", launcher, *arguments]
        return subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True)

    return start


def render(start, output):
    return start("-m", "manimgx", "render", "film.py", "-r", "160x90", "-o", output)


def finish(*processes):
    for process in processes:
        _, complaints = process.communicate(timeout=120)
        assert process.returncode == 0, complaints


def test_two_renders_share_a_cache_and_an_output(start, tmp_path):
    finish(render(start, "film.png"), render(start, "film.png"))
    assert [path.name for path in (tmp_path / "home/.cache/manimgx").iterdir()] == ["installed-fonts.json"]
    # As a reader might find it while another render writes.
    scan = tmp_path / "home/.cache/manimgx/installed-fonts.json"
    scan.write_bytes(scan.read_bytes()[:20])
    finish(render(start, "again.png"))
    assert (tmp_path / "film.png").read_bytes() == (tmp_path / "again.png").read_bytes()


def test_a_read_only_home_is_no_obstacle(start, tmp_path):
    (tmp_path / "home").chmod(0o555)
    assert "PermissionError" in start("-c", "open('home/probe', 'w')").communicate()[1]
    finish(render(start, "film.png"), render(start, "film.mp4"))
    assert Image.open(tmp_path / "film.png").convert("RGB").getpixel((80, 45)) == (255, 0, 0)
    assert not [*(tmp_path / "home").iterdir()]

    refused = render(start, "home/film.mp4")
    complaint = refused.communicate()[1]
    assert refused.returncode == 1 and "Permission denied" in complaint and "Traceback" not in complaint
