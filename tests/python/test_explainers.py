"""The ten explainers in tests/scenes, whole."""

from pathlib import Path

import pytest

from manimgx import director, tempconfig
from manimgx.export import render

EXPLAINERS = sorted((Path(__file__).parents[1] / "scenes").glob("*.py"))


@pytest.mark.parametrize("path", EXPLAINERS, ids=lambda path: path.stem)
def test_an_explainer_lasts_about_a_minute_and_keeps_changing(path):
    pictures = []
    with tempconfig({"frame_rate": 2, "frame_size": (160, 90)}):
        [scene] = director.load_source(path.read_text()).values()
        render(scene(), frames=lambda frame: pictures.append(frame.tobytes()), renderer="cpu")
    assert 2 * 55 < len(pictures) < 2 * 65
    assert len(set(pictures)) > 40
