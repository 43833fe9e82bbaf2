"""2D, 6 s: the camera falls through 200 nested polygons, to 10,000 times its first scale."""

from manim import *

SCALE = 1


class Zoom(MovingCameraScene):
    def construct(self):
        count = 200 * SCALE
        for index in range(count):
            depth = index / count
            colour = interpolate_color(PURPLE, GOLD, 0.5 + 0.5 * np.sin(40 * depth))
            ring = RegularPolygon(7, radius=9 * 1e-5**depth, color=colour, fill_opacity=1, stroke_width=0)
            self.add(ring.rotate(30 * depth, about_point=ORIGIN))
        width = self.camera.frame.width
        fall = UpdateFromAlphaFunc(self.camera.frame, lambda frame, alpha: frame.set(width=width * 1e-4**alpha))
        self.play(fall, run_time=6, rate_func=linear)
