"""2D, 8 s: a plane bent by complex maps under a moving camera. Every pixel changes."""

from manim import *


class Warp(MovingCameraScene):
    def construct(self):
        plane = ComplexPlane(x_range=[-4, 4, 0.25], y_range=[-4, 4, 0.25])
        plane.prepare_for_nonlinear_transform()
        discs = VGroup(
            *(Circle(0.5, color=c, fill_opacity=0.5).shift(1.2 * d) for c, d in [(RED, UR), (GREEN, UL), (GOLD, DR)])
        )
        for disc in discs:
            disc.insert_n_curves(24)
        world = VGroup(plane, discs)
        self.play(Create(plane), FadeIn(discs), run_time=2)
        self.play(world.animate.apply_complex_function(lambda z: z * z / 4), run_time=3)
        self.play(self.camera.frame.animate.scale(0.4).shift(RIGHT), run_time=3)
