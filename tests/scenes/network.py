"""A small neural network, and gradient descent on its loss."""

from manim import *


class Network(Scene):
    def construct(self):
        rng = np.random.default_rng(3)
        heading = MarkupText('How a <span foreground="#58C4DD">network</span> <b>learns</b>', font_size=40).to_edge(UP)
        self.play(FadeIn(heading, shift=DOWN))
        layers = VGroup(
            *(
                VGroup(*(Circle(0.22, color=WHITE, stroke_width=2) for _ in range(n))).arrange(DOWN, buff=0.3)
                for n in (3, 6, 5, 2)
            )
        ).arrange(buff=2)
        bundles = VGroup()
        for left, right in zip(layers, layers[1:]):
            bundle = VGroup(*(Line(a.get_center(), b.get_center(), buff=0.22) for a in left for b in right))
            for line in bundle:
                weight = rng.normal()
                line.set_stroke(BLUE if weight > 0 else RED, width=2 * abs(weight), opacity=0.7)
            bundles.add(bundle)
        self.play(LaggedStartMap(FadeIn, layers, shift=RIGHT, lag_ratio=0.3))
        self.play(Create(bundles, lag_ratio=0.02), run_time=3)
        brace = Brace(layers[1:3], DOWN)
        words = brace.get_text("hidden layers")
        self.play(GrowFromCenter(brace), Write(words), run_time=1)
        for _ in range(3):
            for layer, bundle in zip(layers, [*bundles, None]):
                self.play(*(cell.animate.set_fill(YELLOW, rng.random()) for cell in layer), run_time=0.5)
                if bundle is not None:
                    self.play(ShowPassingFlash(bundle.copy().set_stroke(YELLOW, 3, 1), time_width=0.4))
            self.play(layers.animate.set_fill(opacity=0))
        whole = VGroup(layers, bundles)
        self.play(
            Unwrite(words),
            FadeOut(brace),
            whole.animate.scale(0.55).to_corner(UL, buff=1).shift(0.5 * DOWN),
            run_time=2,
        )
        rule = MathTex(
            r"a^{(l+1)} = \sigma\!\left(W a^{(l)} + b\right)", r"\\ w \leftarrow w - \eta\,\nabla_w L", font_size=40
        )
        self.play(Write(rule.next_to(whole, DOWN, buff=0.7)), run_time=3)
        self.wait(3)

        axes = Axes([-3, 3], [0, 5], x_length=6, y_length=4.5, axis_config={"tip_shape": StealthTip}).to_corner(DR)
        loss = axes.plot(lambda w: 0.45 * w * w + 0.5, color=GREEN)
        self.play(Create(axes), Create(loss), run_time=2)
        w = 2.8
        ball = Dot(axes.i2gp(w, loss), color=YELLOW)
        self.play(SpinInFromNothing(ball))
        for _ in range(6):
            tangent = TangentLine(loss, loss.proportion_from_point(axes.i2gp(round(w, 1), loss)), length=2, color=RED)
            self.play(Create(tangent), run_time=0.5)
            w -= 1.8 * 0.9 * w
            hop = ArcBetweenPoints(ball.get_center(), axes.i2gp(w, loss), angle=-np.sign(w) * PI / 3, stroke_width=2)
            self.play(MoveAlongPath(ball, hop), Create(hop), FadeOut(tangent), run_time=1.5)
        self.play(Flash(ball), Broadcast(Circle(0.6, color=YELLOW), focal_point=ball.get_center()))
        self.wait(7)
