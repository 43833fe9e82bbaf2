"""Expressions, and what Manim CE 0.22 gives for them, boiled down to a few numbers each."""

import json
from pathlib import Path

import numpy as np
import pytest

KNOWN = json.loads(Path(__file__).with_name("known_answers.json").read_text())

GIVEN = """
from manimgx import *
A = Axes([-1, 5, 1], [-2, 4, 1], 9, 5)
G = A.plot(lambda x: x * x / 4 - 1, [0, 4], color=BLUE)
H = A.plot(lambda x: x / 3, [1, 5])
F = lambda p: np.array([-p[1] + 0.3 * p[0], p[0], 0.0])
"""


def numbers(value):
    if hasattr(value, "submobjects"):
        paint = [value.get_fill_rgbas(), value.get_stroke_rgbas(), value.get_stroke_width()]
        return numbers([*paint, value.points, len(value.submobjects), *value.submobjects])
    if isinstance(value, (list, tuple)):
        return [number for item in value for number in numbers(item)]
    return np.ravel(value).tolist()


def digest(value):
    """How many numbers there are, and two sums of them whose weights tell one order from another."""
    values = np.array(numbers(value), dtype=float)
    places = np.arange(1, len(values) + 1)
    return [len(values), values @ np.sin(places), values @ np.cos(places * places)]


@pytest.mark.filterwarnings("ignore:.*changes nothing")
@pytest.mark.parametrize("expression", KNOWN)
def test_as_in_manim(expression):
    names = {}
    exec(GIVEN, names)
    assert digest(eval(expression, names)) == pytest.approx(KNOWN[expression], abs=1e-4)
