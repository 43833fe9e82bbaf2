"""The manual's Python snippets, commands, links and reference. tests/browser runs its pages and notebooks."""

import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path
from types import ModuleType, SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import manimgx
from manimgx import director, tempconfig
from manimgx.export import render

ROOT = Path(__file__).parents[2]
REFERENCE = ROOT / "docs/reference"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SMALL = {"frame_rate": 2, "frame_size": (160, 90)}
INTRO = """from manim import *
class Intro(Scene):
    def construct(self):
        self.play(Create(Circle()), run_time=3)
"""


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)


# Notebooks and the window need hosts of their own, and export.md's snippet has its own test.
ELSEWHERE = ("notebooks-and-docs-sites.md", "preview.md", "export.md")
SNIPPETS = {
    f"{page.name}-{index}": code
    for page in PAGES
    if page.name not in ELSEWHERE
    for index, code in enumerate(blocks(page, "python"))
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working directory, with the files that the manual names."""
    monkeypatch.chdir(tmp_path)
    Path("logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><circle id="eye" r="5"/></svg>')
    Image.new("RGB", (4, 3), "orange").save("photo.jpg")
    Path("sort.py").write_text("print(sorted([2, 1]))\n")
    Path("scene.py").write_text(INTRO)
    return tmp_path


def as_scene(code):
    """A snippet that is only some lines becomes a scene, which shows each mobject that they make."""
    if "def construct" in code:
        return code
    lines = textwrap.indent(re.sub(r"^([A-Z]\w+\(.*\))$", r"self.add(\1)", code, flags=re.MULTILINE), 8 * " ")
    show = "        self.add(*(value for value in locals().values() if isinstance(value, Mobject)))"
    return f"from manim import *\nclass Snippet(Scene):\n    def construct(self):\n{lines}{show}\n"


@pytest.mark.parametrize("name", SNIPPETS)
def test_a_snippet_draws_something(name, folder):
    pictures = []
    with tempconfig(SMALL):
        for scene in director.load_source(as_scene(SNIPPETS[name])).values():
            render(scene(), frames=lambda frame: pictures.append(frame[..., :3].copy()), renderer="cpu")
    assert np.ptp(pictures) > 100


def test_the_export_pages_commands_and_calls_write_their_files(folder):
    commands = [shlex.split(line, comments=True) for line in blocks("docs/export.md", "sh")[0].splitlines()]
    for command in (command for command in commands if "-o" in command):
        subprocess.run([sys.executable, "-m", *command], check=True, env={"PYTHONPATH": ":".join(sys.path)})
        assert Path(command[command.index("-o") + 1]).stat().st_size > 100
    pieces, pictures = [], []
    names = {**director.load_source(INTRO), "socket": SimpleNamespace(sendall=pieces.append), "pictures": pictures}
    with tempconfig(SMALL):
        exec(blocks("docs/export.md", "python")[0], names)
    assert names["report"].resolution == (1280, 720)
    assert pieces and pictures[0].shape == (90, 160, 4)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / (path or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_the_reference_is_current_and_has_every_name(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/reference.py", tmp_path], check=True)
    fresh, kept = ({page.name: page.read_text() for page in place.iterdir()} for place in (tmp_path, REFERENCE))
    assert fresh == kept, "run: npm run build -- reference"
    named = set(re.findall(r"(?:^## |`)(\w+)", "".join(fresh.values()), re.MULTILINE))
    assert {name for name in manimgx.__all__ if not isinstance(getattr(manimgx, name), ModuleType)} <= named
