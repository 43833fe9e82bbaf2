"""A pendulum, and its path through phase space."""

from manim import *


class Pendulum(MovingCameraScene):
    def construct(self):
        pivot, time = np.array([-4.5, 1.5, 0]), ValueTracker(0)
        states = [np.array([2.2, 0.0])]

        def slope(state):
            return np.array([state[1], -2 * np.sin(state[0]) - 0.15 * state[1]])

        for _ in range(3000):
            states.append(states[-1] + 0.01 * slope(states[-1] + 0.005 * slope(states[-1])))

        def state():
            return states[round(100 * time.get_value())]

        ceiling = Line(pivot + LEFT, pivot + RIGHT, color=GREY)
        rod = Line(pivot, pivot + 2 * DOWN)
        rod.add_updater(
            lambda line: line.put_start_and_end_on(pivot, pivot + rotate_vector(2 * DOWN, state()[0]))
        ).update()
        bob = Circle(0.25, color=BLUE, fill_opacity=1).set_sheen(0.4, UL)
        bob.add_updater(lambda circle: circle.move_to(rod.get_end()), call_updater=True)
        swing = always_redraw(lambda: Arc(0.6, -PI / 2, state()[0], arc_center=pivot, color=YELLOW))
        weight = Vector(0.9 * DOWN, color=RED)
        weight.add_updater(lambda arrow: arrow.shift(bob.get_center() - arrow.get_start()), call_updater=True)
        self.play(Create(ceiling), Create(rod), GrowFromCenter(bob), run_time=2)
        self.play(Create(DashedLine(pivot, pivot + 2.5 * DOWN, color=GREY)), FadeIn(swing, weight))
        law = MathTex(r"\ddot\theta = -\frac{g}{\ell}\sin\theta - \mu\dot\theta").to_corner(DL)
        self.play(Write(law), run_time=2)
        self.wait(3)

        plane = NumberPlane([-3, 3, 1], [-3, 3, 1], background_line_style={"stroke_opacity": 0.3}).shift(3 * RIGHT)
        field = ArrowVectorField(lambda p: np.array([*slope(p[:2]), 0]) / 2, x_range=[-3, 3, 0.5], y_range=[-3, 3, 0.5])
        field.shift(3 * RIGHT)
        self.play(Create(plane), Write(plane.get_axis_labels(r"\theta", r"\dot\theta")), run_time=2)
        self.play(LaggedStart(*map(GrowArrow, field), lag_ratio=0.01), run_time=3)
        self.wait(2)
        point = Dot(color=YELLOW).add_updater(lambda dot: dot.move_to(plane.c2p(*state())), call_updater=True)
        self.play(FocusOn(point), FadeIn(point), field.animate.set_opacity(0.35), run_time=2)
        self.add(TracedPath(point.get_center, stroke_color=YELLOW))
        self.play(time.animate.set_value(18), run_time=18, rate_func=linear)
        self.camera.frame.save_state()
        closer = self.camera.frame.animate.set(width=6).move_to(plane)
        self.play(closer, time.animate(rate_func=linear).set_value(22), run_time=4)
        self.play(time.animate.set_value(30), run_time=8, rate_func=linear)
        self.play(Restore(self.camera.frame), run_time=3)
        self.wait(10)
