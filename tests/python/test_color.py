import copy
import pickle

import numpy as np
import pytest

from manimgx import *


@pytest.mark.parametrize(
    "value",
    ["#FF8000", "0xff8000", "#ff8000ff", 0xFF8000, (255, 128, 0), [1, 128 / 255, 0], np.array([255, 128, 0, 255])],
)
def test_every_spelling_gives_one_colour(value):
    assert ManimColor(value).to_hex(with_alpha=True) == "#FF8000FF"


def test_names_and_short_codes():
    assert ManimColor("Blue_e") == BLUE_E
    assert ManimColor("#abcd").to_hex(with_alpha=True) == "#AABBCCDD"


def test_every_byte_survives_the_round_trip():
    for byte in range(256):
        assert ManimColor((byte, 0, 0)).to_int_rgb()[0] == byte


def test_an_opacity_does_not_reach_the_named_colour():
    assert ManimColor("red", 0.2).to_rgba()[3] == 0.2
    assert RED.to_rgba()[3] == 1


@pytest.mark.parametrize(
    ("value", "message"), [("gren", "Did you mean 'GREEN'"), ("#12345", "hexadecimal"), ((1, 2), "3 or 4 numbers")]
)
def test_a_bad_colour_says_why(value, message):
    with pytest.raises(ValueError, match=message):
        ManimColor(value)


def test_parse_tells_channels_from_lists():
    assert ManimColor.parse([1.0, 0.0, 0.0]) == PURE_RED
    assert ManimColor.parse(["red", BLUE, "#FFF"]) == [RED, BLUE, WHITE]


def test_colours_mix_in_oklab():
    # Half of OKLab's lightness is an eighth of the light.
    grey = 1.055 * 0.125 ** (1 / 2.4) - 0.055
    assert interpolate_color(BLACK, WHITE, 0.5).to_rgb() == pytest.approx([grey] * 3, abs=1e-5)
    assert average_color(BLACK, WHITE) == interpolate_color(BLACK, WHITE, 0.5)


def test_a_gradient_passes_through_its_colours():
    assert color_gradient([RED, GREEN, BLUE], 5)[::2] == [RED, GREEN, BLUE]
    assert color_gradient([RED, BLUE], 1) == [BLUE]
    assert color_gradient([RED], 2) == [RED, RED]


def test_hsv_works_in_its_own_space():
    color = HSV((0, 1, 1))
    assert color.interpolate(HSV((2 / 3, 1, 1)), 0.5) == PURE_GREEN
    twin = copy.deepcopy(color)
    twin.h = 2 / 3
    assert (color, twin) == (PURE_RED, PURE_BLUE)


def test_colours_can_be_pickled():
    assert pickle.loads(pickle.dumps([RED, HSV((0, 1, 1))])) == [RED, PURE_RED]


def test_palettes():
    assert XKCD.AVOCADO.to_hex() == "#90B134"
    assert [len(dir(palette)) for palette in (XKCD, X11, AS2700, BS381, DVIPSNAMES, SVGNAMES)] == [
        922,
        504,
        206,
        287,
        68,
        151,
    ]
    with pytest.raises(AttributeError, match="no colour 'AVOCADDO'"):
        _ = XKCD.AVOCADDO
