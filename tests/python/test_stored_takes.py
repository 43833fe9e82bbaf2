"""Takes stored by earlier releases open whole. Neither they nor their pictures are ever updated."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from manimgx.export import render

STORED = Path(__file__).parents[1] / "takes"


@pytest.mark.parametrize("pictures", sorted(STORED.glob("*/*.png")), ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_a_stored_take_shows_its_pictures(pictures):
    frames, take = [], pictures.with_suffix(".take")
    render(take, frames=lambda frame: frames.append(frame[..., :3].astype(int)), fps=1.5, resolution=(192, 108))
    difference = np.abs(np.hstack(frames) - np.asarray(Image.open(pictures).convert("RGB")))
    # A renderer may get better at edges, but nothing may move, vanish or change colour.
    assert (difference > 24).mean() < 1e-3


def test_a_stored_take_keeps_its_notes():
    command = [sys.executable, "-m", "manimgx", "inspect", STORED / "1/Notes.take", "--json"]
    timeline = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert timeline["duration"] == 2
    assert [(section["start"], section["name"]) for section in timeline["sections"]] == [(0.5, "Second")]
    assert timeline["captions"] == [{"start": 0.5, "end": 1.5, "text": "A caption"}]
    assert [sound["start"] for sound in timeline["sounds"]] == [0.5]


def test_a_stored_take_keeps_its_failure():
    with pytest.raises(Exception, match=r"scenes\.py.*166: ValueError: on purpose"):
        render(STORED / "1/Failed.take", frames=lambda frame: None)
