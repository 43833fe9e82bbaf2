"""2D, 4 s: twelve pictures fade in, turn and overlap."""

from manim import *

SCALE = 1


class Mosaic(Scene):
    def construct(self):
        y, x = np.mgrid[-1:1:512j, -1:1:512j]
        pictures = Group()
        for index in range(12 * SCALE):
            waves = [np.sin((3 + index % 12) * np.hypot(x - shift, y) + index) for shift in (-0.5, 0, 0.5)]
            pictures.add(ImageMobject((127.5 * (1 + np.stack(waves, axis=-1))).astype(np.uint8)))
        pictures.arrange_in_grid(cols=int(4 * np.sqrt(SCALE)), buff=0.2).scale_to_fit_height(7.5)
        self.play(FadeIn(pictures))
        self.play(*(picture.animate.rotate(PI / 5).scale(1.3) for picture in pictures), run_time=3)
