"""Dijkstra's algorithm on a small graph, with a table of distances."""

from manim import *

WEIGHTS = {"AB": 4, "AC": 2, "BC": 1, "BD": 5, "CD": 8, "CE": 10, "DE": 2, "DF": 6, "EF": 3}
PLACES = {"A": [-6, 0], "B": [-4, 2], "C": [-4, -2], "D": [-1, 2], "E": [-1, -2], "F": [1, 0]}


class ShortestPaths(Scene):
    def construct(self):
        graph = Graph(
            list(PLACES),
            [tuple(pair) for pair in WEIGHTS],
            layout={name: [*place, 0] for name, place in PLACES.items()},
            labels=True,
            vertex_config={"radius": 0.38, "fill_color": GREY_A},
            edge_config={"stroke_color": GREY},
        )
        weights = VGroup(
            *(
                Integer(w, font_size=32).move_to(graph.edges[tuple(p)]).add_background_rectangle(buff=0.08)
                for p, w in WEIGHTS.items()
            )
        )
        self.play(Create(graph), run_time=3)
        self.play(FadeIn(weights, lag_ratio=0.1))
        table = MathTable(
            [[name, r"\infty"] for name in PLACES],
            col_labels=[Tex("node"), Tex("cost")],
            include_outer_lines=True,
            line_config={"stroke_width": 1},
            v_buff=0.5,
            h_buff=0.8,
        )
        table.scale(0.8).to_edge(RIGHT, buff=1)
        self.play(table.create(), run_time=3)
        self.wait(2)
        costs, waiting, came_from = {"A": 0}, set(PLACES), {}

        def show_cost(name):
            entry = table.get_entries((list(PLACES).index(name) + 2, 2))
            return Transform(entry, Integer(costs[name], color=YELLOW).scale(0.8).move_to(entry))

        self.play(show_cost("A"))
        while waiting:
            here = min(waiting & costs.keys(), key=costs.get)
            waiting.remove(here)
            ring = Circle(0.45, color=GREEN, stroke_width=8).move_to(graph[here])
            row = table.get_highlighted_cell((list(PLACES).index(here) + 2, 1), color=GREEN_E).set_z_index(-1)
            self.play(Create(ring), FadeIn(row))
            self.wait()
            for pair, weight in WEIGHTS.items():
                if here in pair and (there := pair.replace(here, "")) in waiting:
                    probe = Line(graph[here].get_center(), graph[there].get_center(), color=YELLOW, stroke_width=8)
                    self.play(ShowPassingFlash(probe, time_width=0.5))
                    if costs[here] + weight < costs.get(there, np.inf):
                        costs[there], came_from[there] = costs[here] + weight, here
                        self.play(show_cost(there), Wiggle(graph[there]), run_time=1.5)
        route = ["F"]
        while route[0] != "A":
            route.insert(0, came_from[route[0]])
        arrows = VGroup(
            *(
                Arrow(graph[a].get_center(), graph[b].get_center(), buff=0.5, color=RED)
                for a, b in zip(route, route[1:])
            )
        )
        self.play(Succession(*map(GrowArrow, arrows)))
        walker, path = (
            Dot(color=RED, radius=0.15),
            VMobject().set_points_as_corners([graph[n].get_center() for n in route]),
        )
        self.play(MoveAlongPath(walker, path), run_time=5, rate_func=linear)
        self.wait(5)
