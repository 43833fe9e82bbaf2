"""Maze: a search spreads through a maze, one step at a time, and then walks back the way it came."""

import random

from manim import *

WIDTH, HEIGHT, STEP = 29, 15, 0.46


def place(cell):
    return STEP * np.array([cell[0] - (WIDTH - 1) / 2, cell[1] - (HEIGHT - 1) / 2, 0])


def dig(start):
    """A maze, as each cell's route from the start."""
    routes, growing, dice = {start: [start]}, [start], random.Random(4)
    while growing:
        x, y = cell = growing[-1] if dice.random() < 0.85 else dice.choice(growing)
        around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        if free := [(i, j) for i, j in around if 0 <= i < WIDTH and 0 <= j < HEIGHT and (i, j) not in routes]:
            growing.append(dice.choice(free))
            routes[growing[-1]] = [*routes[cell], growing[-1]]
        else:
            growing.remove(cell)
    return routes


def corridor(cells, color, width=22):
    line = VMobject(color=color, stroke_width=width, cap_style=CapStyleType.ROUND, joint_type=LineJointType.ROUND)
    return line.set_points_as_corners([place(cell) for cell in cells])


class Maze(Scene):
    def construct(self):
        self.camera.background_color = "#0d1117"
        start, goal = (0, 0), (WIDTH - 1, HEIGHT - 1)
        routes = dig(start)
        longest = max(map(len, routes.values()))
        fronts = [
            VGroup(*(corridor(route[-2:], color) for route in routes.values() if len(route) == length))
            for length, color in enumerate(color_gradient([TEAL, BLUE_D, PURPLE, MAROON, ORANGE], longest - 1), 2)
        ]
        self.add(VGroup(*fronts).copy().set_color("#232a36"))
        self.add_foreground_mobjects(Dot(place(start), 0.17), Dot(place(goal), 0.17))
        spread = (Create(front, lag_ratio=0, rate_func=linear) for front in fronts)
        self.play(Succession(*spread), run_time=7)
        self.play(Create(corridor(routes[goal][::-1], WHITE, 8)), run_time=3)
        self.wait(3)
