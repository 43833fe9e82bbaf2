import os

import numpy as np
import pytest
from decoders import decode, probe, psnr, reference

from manimgx import BLUE, GREEN, RED, RIGHT, YELLOW, Circle, Scene, Square, linear
from manimgx.export import render

SIZE = {"resolution": (321, 181)}
SMALL = {**SIZE, "fps": 10}


class Shapes(Scene):
    def construct(self):
        self.camera.background_color = "#2A9D4B"
        self.add(Square(3, stroke_width=0).set_fill([BLUE, YELLOW], 1).set_x(-4))
        disc = Circle(1.5, color=GREEN, stroke_width=12).set_fill(RED, 0.5)
        self.play(disc.animate.shift(4 * RIGHT), run_time=0.5, rate_func=linear)
        self.wait(1)


@pytest.mark.parametrize("transparent", [False, True])
def test_a_png_is_the_renderers_picture(tmp_path, transparent):
    frames = reference(Shapes(), **SMALL, transparent=transparent)
    for at, frame in [(0.2, frames[2]), ("end", frames[-1])]:
        path = render(Shapes(), tmp_path / "still.png", at=at, **SIZE, transparent=transparent, renderer="cpu").path
        assert (decode(path)[0] == frame).all()
    assert frames[0, 0, 0, 3] == (0 if transparent else 255)


def test_transparent_pictures_are_not_premultiplied():
    pixel = reference(Shapes(), **SMALL, transparent=True)[0, 90, 160]
    assert np.abs(pixel - [*RED.to_int_rgb(), 128]).max() <= 2


def test_a_sequence_has_every_frame(tmp_path):
    render(Shapes(), tmp_path / "frames/f%03d.png", **SMALL, renderer="cpu")
    assert sorted(os.listdir(tmp_path / "frames")) == [f"f{index:03}.png" for index in range(16)]
    assert (decode(tmp_path / "frames/f%03d.png") == reference(Shapes(), **SMALL)).all()


def test_a_transparent_video_is_lossless(tmp_path):
    options = {"resolution": (641, 121), "fps": 80, "transparent": True}
    path = render(Shapes(), tmp_path / "film.mov", renderer="cpu", **options).path
    assert probe(path)["streams"][0]["codec_name"] == "qtrle"
    assert (decode(path) == reference(Shapes(), **options)).all()


def test_a_gif_keeps_its_time_and_its_colours(tmp_path):
    path = render(Shapes(), tmp_path / "film.gif", **SMALL).path
    frames, truth = decode(path, 10), reference(Shapes(), **SMALL)
    assert float(probe(path)["format"]["duration"]) == pytest.approx(1.6)
    assert len(decode(path)) == 6
    errors = np.abs(frames - truth[: len(frames)]).max(axis=-1)
    assert (errors <= 3).mean() > 0.995
    assert psnr(frames, truth[: len(frames)]) > 48


def test_a_transparent_gif_leaves_no_trail(tmp_path):
    frames = decode(render(Shapes(), tmp_path / "film.gif", **SMALL, transparent=True).path)
    truth = reference(Shapes(), **SMALL, transparent=True)
    assert ((frames[5, ..., 3] == 255) == (truth[5, ..., 3] >= 128)).all()


def test_a_gif_says_when_it_cannot_keep_the_rate(tmp_path):
    with pytest.warns(UserWarning, match="at most 50"):
        assert render(Shapes(), tmp_path / "film.gif", resolution=(64, 36), fps=60).frames == 76


def test_an_svg_has_curves(tmp_path):
    text = render(Shapes(), tmp_path / "still.svg", **SIZE).path.read_text()
    assert (text.count("<path"), text.count("<linearGradient"), text.count("<image")) == (2, 1, 0)
    assert text.count("C") == 8


def test_a_take_and_frames_come_with_a_video(tmp_path):
    chunks, frames = [], []
    report = render(Shapes(), tmp_path / "film.mp4", take=chunks.append, frames=frames.append, resolution=(64, 36))
    assert len(frames) == report.frames == 91
    (tmp_path / "film.take").write_bytes(b"".join(chunks))
    assert (reference(tmp_path / "film.take", resolution=(64, 36)) == frames).all()


def test_an_option_that_does_nothing_says_so(tmp_path):
    with pytest.warns(UserWarning, match="crf has no effect"):
        render(Shapes(), tmp_path / "still.png", crf=10, **SIZE)
    with pytest.raises(TypeError, match="no option 'size'"):
        render(Shapes(), tmp_path / "still.png", size=(2, 2))
