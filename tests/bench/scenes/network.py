"""2D, 4 s: a graph of 500 nodes moves to another layout, and its edges follow."""

from manim import *

SCALE = 1


class Network(Scene):
    def construct(self):
        rng = np.random.default_rng(3)
        nodes = list(range(500 * SCALE))
        edges = [(int(rng.integers(max(0, node - 20), node)), node) for node in nodes[1:]]
        scattered = {node: [rng.uniform(-6.5, 6.5), rng.uniform(-3.6, 3.6), 0] for node in nodes}
        graph = Graph(
            nodes,
            edges,
            layout=scattered,
            vertex_config={"radius": 0.04, "color": YELLOW},
            edge_config={"stroke_width": 1, "stroke_color": BLUE},
        )
        self.play(FadeIn(graph))
        self.play(graph.animate.change_layout("circular", layout_scale=3.6), run_time=3)
