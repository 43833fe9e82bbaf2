"""Hilbert's curve: one line folds into four copies of itself, again and again, until it fills a square."""

from manim import *

PALETTE = ["#ff6b6b", "#ffd166", "#06d6a0", "#4cc9f0", "#b388ff"]
PIECES = 64


def corners(order):
    z = np.zeros(1, complex)
    for _ in range(order):
        flipped = 1j * z.conj()
        z = np.concatenate([flipped - 1 - 1j, z - 1 + 1j, z + 1 + 1j, -flipped + 1 - 1j]) / 2
    return 3.6 * np.column_stack([z.real, z.imag, np.zeros(len(z))])


def curve(order):
    """The curve in pieces, so that its colour can run along its length."""
    whole = VMobject(stroke_width=22 / 1.45**order).set_points_as_corners(corners(order))
    pieces = (whole.get_subcurve(k / PIECES, (k + 1) / PIECES) for k in range(PIECES))
    return VGroup(*(piece.set_cap_style(CapStyleType.ROUND) for piece in pieces)).set_color_by_gradient(*PALETTE)


class Hilbert(Scene):
    def construct(self):
        self.camera.background_color = "#10131a"
        line = curve(1)
        self.play(Create(line), run_time=1.5)
        for order in range(2, 7):
            self.play(Transform(line, curve(order)), run_time=1.5)
            self.wait(0.6)
        self.wait()
