"""Whole scenes: the manual's, and the explainers in tests/scenes."""

import re
from pathlib import Path

import numpy as np
import pytest

from manimgx import director, tempconfig
from manimgx.export import render

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SNIPPETS = {
    f"{page.name}-{index}": code
    for page in PAGES
    for index, code in enumerate(re.findall(r"^```python\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL))
    if "def construct" in code
    and not re.search(r"Window|Model", code)  # These need a screen or a file, and have tests of their own.
    and re.search(r"^from manim(gx)? import \*", code, re.MULTILINE)
}
EXPLAINERS = {path.stem: path.read_text() for path in sorted((ROOT / "tests/scenes").glob("*.py"))}


def pictures_of(source):
    pictures = []
    with tempconfig({"frame_rate": 2, "frame_size": (160, 90)}):
        for scene in director.load_source(source).values():
            render(scene(), frames=lambda frame: pictures.append(frame[..., :3].copy()), renderer="cpu")
    return np.array(pictures)


@pytest.mark.parametrize("name", SNIPPETS)
def test_a_scene_in_the_manual_draws_something(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert np.ptp(pictures_of(SNIPPETS[name])) > 100


@pytest.mark.parametrize("name", EXPLAINERS)
def test_an_explainer_lasts_about_a_minute_and_keeps_changing(name):
    pictures = pictures_of(EXPLAINERS[name])
    assert 2 * 55 < len(pictures) < 2 * 65
    assert len({picture.tobytes() for picture in pictures}) > 40


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_links_lead_somewhere(page):
    targets = re.findall(
        r"\]\((?!https?:|#)([^)#]+)", re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.DOTALL)
    )
    assert [target for target in targets if not (page.parent / target).exists()] == []
