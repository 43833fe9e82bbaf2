"""Multiplying complex numbers turns them."""

from manim import *


class RootsOfUnity(ZoomedScene):
    def construct(self):
        plane = ComplexPlane(x_range=[-2, 2, 1], y_range=[-1.5, 1.5, 1], x_length=8, y_length=6).add_coordinates()
        plane.to_edge(LEFT)
        circle = Circle(2, color=WHITE).move_to(plane.n2p(0))
        self.play(Create(plane), run_time=3)
        self.play(Create(circle), run_time=2)
        angle = ValueTracker(0.3)
        arm = always_redraw(
            lambda: Arrow(plane.n2p(0), plane.n2p(np.exp(1j * angle.get_value())), buff=0, color=YELLOW)
        )
        wedge = always_redraw(
            lambda: Sector(radius=0.7, angle=angle.get_value(), color=GOLD, fill_opacity=0.5).shift(plane.n2p(0))
        )
        euler = MathTex(r"e^{i\varphi} = \cos\varphi + i\sin\varphi", substrings_to_isolate=[r"\varphi"]).to_corner(UR)
        euler.set_color_by_tex(r"\varphi", GOLD)
        degrees = DecimalNumber(0, num_decimal_places=0, unit=r"^\circ").next_to(euler, DOWN)
        degrees.add_updater(lambda number: number.set_value(angle.get_value() / DEGREES), call_updater=True)
        self.play(FadeIn(wedge, arm, degrees), Write(euler), run_time=2)
        self.play(angle.animate.set_value(PI), run_time=4)
        self.wait(2)
        self.play(angle.animate.set_value(TAU / 5), run_time=3)
        self.play(FadeOut(wedge, arm, degrees))

        def roots(n):
            points = [plane.n2p(np.exp(1j * TAU * k / n)) for k in range(n)]
            dots = VGroup(*(Dot(point) for point in points)).set_color_by_gradient(RED, YELLOW, GREEN)
            return VGroup(Polygon(*points, color=PURPLE_A, fill_opacity=0.2), dots)

        figure, equation = roots(3), MathTex("z^3 = 1").next_to(euler, DOWN, buff=1)
        self.play(SpiralIn(figure[1]), FadeIn(figure[0]), Write(equation), run_time=2)
        for n in (4, 5, 6, 8, 12):
            following = MathTex(f"z^{{{n}}} = 1").move_to(equation)
            self.play(Transform(figure, roots(n)), TransformMatchingShapes(equation, following), run_time=1.5)
            self.play(Rotate(figure, TAU / n, about_point=plane.n2p(0)), run_time=1.5)
            equation = following
        self.zoomed_camera.frame.scale(2).move_to(plane.n2p(1))
        self.zoomed_display.to_corner(DR)
        self.activate_zooming(animate=True)
        self.play(MoveAlongPath(self.zoomed_camera.frame, circle), run_time=8)
        self.wait(2)
        grid = plane.background_lines.copy().set_stroke(TEAL)
        for line in grid:
            line.insert_n_curves(40)
        self.play(grid.animate.apply_complex_function(lambda z: z * z / 6, about_point=plane.n2p(0)), run_time=4)
        self.wait(9)
