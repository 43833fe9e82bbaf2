"""Frames handed to Python."""

import pytest

from manimgx import RED, RIGHT, Scene, Square, linear
from manimgx.export import render


class Slide(Scene):
    def construct(self):
        square = Square(2, stroke_width=0).set_fill(RED, 0.5)
        self.play(square.animate.shift(4 * RIGHT), run_time=0.4, rate_func=linear)
        self.wait(0.2)


@pytest.mark.parametrize("renderer", ["cpu", "gpu"])
def test_each_frame_is_whole_and_the_callers_to_keep_or_change(renderer):
    kept, copies = [], []

    def spoil(frame):
        copies.append(frame.copy())
        frame[:] = 7

    for sink in (kept.append, spoil):
        render(Slide(), frames=sink, resolution=(427, 240), fps=10, transparent=True, renderer=renderer)
    assert len(kept) == 7
    for index, (frame, copy) in enumerate(zip(kept, copies, strict=True)):
        assert frame.flags.owndata and (frame == copy).all()
        assert frame[120, 213 + 30 * min(index, 4)].tolist() == pytest.approx([252, 98, 85, 128], abs=1)
        assert frame[..., 3].sum() / 128 == pytest.approx(60 * 60, rel=0.01)
