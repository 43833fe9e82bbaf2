"""Surfaces given by a function of two parameters."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import product
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from manimgx._engine import space, stage
from manimgx.author import warn
from manimgx.color import BLUE_D, BLUE_E, LIGHT_GREY, ManimColor
from manimgx.geometry.arguments import warn_idle
from manimgx.plots.graphing import rgbas_on_scale

from .faces import Faceted, ThreeDVMobject

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.plots.coordinates import Coordinates
    from manimgx.typing import Point, PointLike, Points

Pair = tuple[int, int]

_MOST_FACES = 1 << 22
_PROBES = np.array([0, 0.137, 0.291, 0.443, 0.618, 0.773, 0.911, 1])
"""Where, in shares of all samples, a function's answer for whole arrays is checked."""


def _sample(function: Callable[[Any, Any], Any], us: Points, vs: Points) -> Points:
    """The function's point for each u and v.

    Most are written in numpy's terms and so work on whole arrays, hundreds of times sooner. That is tried first, and
    believed if it agrees with single calls.
    """
    with np.errstate(all="ignore"):
        with suppress(Exception):
            points = np.stack(np.broadcast_arrays(us, *function(us.copy(), vs.copy()))[1:], axis=-1, dtype=float)
            probes = (_PROBES * (len(us) - 1)).astype(int)
            singles = np.array([function(us[at], vs[at]) for at in probes], dtype=float)
            fits = points.shape[1:] == singles.shape[1:] == (3,)
            if fits and np.allclose(points[probes], singles, rtol=1e-10, atol=1e-12, equal_nan=True):
                return points
        points = np.array([function(u, v) for u, v in zip(us, vs)], dtype=float)
    if points.shape[1:] != (3,):
        raise ValueError(f"A surface's function must give three coordinates, but gave {points[0].tolist()}")
    return points


def _divided(ends: Sequence[float], parts: int) -> Points:
    return np.linspace(ends[0], ends[1], parts + 1)


def lattice(
    func: Callable[[Any, Any], PointLike], u_range: Sequence[float], v_range: Sequence[float], counts: Pair, steps: Pair
) -> stage.Figure:
    """`counts` faces along u and along v, each of which spans `steps` between samples."""
    us, vs = _divided(u_range, counts[0] * steps[0]), _divided(v_range, counts[1] * steps[1])
    return space.lattice(_sample(func, us.repeat(len(vs)), np.tile(vs, len(us))), counts, steps)


def _face_counts(resolution: int | Sequence[int]) -> Pair:
    counts = np.broadcast_to(resolution, 2).tolist() if np.size(resolution) in (1, 2) else []
    if not counts or not all(1 <= count < 1 << 16 and count == int(count) for count in counts):
        raise ValueError(f"A surface's resolution is one or two whole numbers from 1 to 65535, not {resolution}")
    if counts[0] * counts[1] > _MOST_FACES:
        raise ValueError(f"A surface may have at most {_MOST_FACES} faces, and a resolution of {resolution} gives more")
    return int(counts[0]), int(counts[1])


class Surface(Faceted):
    """The points `func(u, v)`, as `resolution` faces along each parameter, with the stroke between them.

    Faces take `checkerboard_colors` in turn, or `fill_color` if that is False. Their sides are curved, unless
    `should_make_jagged`. A face in which the function is not finite is left out.
    """

    _is_straight_along_u = False

    def __init__(
        self,
        func: Callable[[Any, Any], PointLike],
        u_range: Sequence[float] = (0, 1),
        v_range: Sequence[float] = (0, 1),
        resolution: int | Sequence[int] = 32,
        surface_piece_config: dict[str, Any] | None = None,
        fill_color: ParsableManimColor = BLUE_D,
        fill_opacity: float = 1.0,
        checkerboard_colors: Iterable[ParsableManimColor] | bool | None = (BLUE_D, BLUE_E),
        stroke_color: ParsableManimColor = LIGHT_GREY,
        stroke_width: float = 0.5,
        should_make_jagged: bool = False,
        pre_function_handle_to_anchor_scale_factor: float = 1e-5,
        **kwargs: Any,
    ) -> None:
        super().__init__(
            fill_color=fill_color,
            fill_opacity=fill_opacity,
            stroke_color=stroke_color,
            stroke_width=stroke_width,
            pre_function_handle_to_anchor_scale_factor=pre_function_handle_to_anchor_scale_factor,
            **kwargs,
        )
        if len(u_range) != 2 or len(v_range) != 2:
            raise ValueError("A surface's u_range and v_range are each a start and an end; resolution sets the steps")
        if surface_piece_config:
            warn_idle("surface_piece_config")
        self.u_range, self.v_range, self.resolution = u_range, v_range, resolution
        self.surface_piece_config, self.should_make_jagged = surface_piece_config or {}, should_make_jagged
        if getattr(func, "__self__", None) is not self or func != self.func:
            self._func = func
        counts = _face_counts(resolution)
        # A coarse face is sampled at several steps, so that its sides follow the function.
        across, along = (1 if should_make_jagged or count >= 40 else 2 if count >= 20 else 4 for count in counts)
        self._shape(func, counts, (1 if self._is_straight_along_u else across, along))
        given = (BLUE_D, BLUE_E) if checkerboard_colors is True else checkerboard_colors or ()
        colors = [ManimColor(color) for color in given]
        self.checkerboard_colors = colors or False
        if colors:
            self.set_fill_by_checkerboard(*colors)

    def _shape(self, func: Callable[[Any, Any], PointLike], counts: Pair, steps: Pair) -> None:
        self._stage_figure = lattice(func, tuple(self.u_range), tuple(self.v_range), counts, steps)

    def func(self, u: Any, v: Any) -> Point:
        """The point for two parameters, where the surface was first made."""
        return np.asarray(self._func(u, v))

    def _label(self, faces: list[ThreeDVMobject]) -> None:
        if grid := space.lattice_of(self):
            us, vs = _divided(self.u_range, grid[0][0]).tolist(), _divided(self.v_range, grid[0][1]).tolist()
            for face, (u, v) in zip(faces, product(*map(range, grid[0]))):
                vars(face).update(u_index=u, v_index=v, u1=us[u], u2=us[u + 1], v1=vs[v], v2=vs[v + 1])

    @property
    def list_of_faces(self) -> list[Any]:
        """The faces, v running fastest. Each has its `u_index` and `v_index`, and spans `u1` to `u2`, `v1` to `v2`."""
        return [face for face in self.submobjects if hasattr(face, "u_index")]

    def set_fill_by_checkerboard(self, *colors: ParsableManimColor, opacity: float | None = None) -> Self:
        """Fill the faces with these colours in turn, along both parameters."""
        if not colors:
            raise ValueError("A checkerboard needs at least one colour")
        if grid := space.lattice_of(self):
            turns = np.add.outer(*map(np.arange, grid[0])).ravel() % len(colors)
            self._paint_faces("fill_rgbas", np.array([ManimColor(color).to_rgb() for color in colors])[turns])
            return self if opacity is None else self.set_fill(opacity=opacity, family=False)
        for face in self.list_of_faces:
            face.set_fill(colors[(face.u_index + face.v_index) % len(colors)], opacity)
        return self

    def set_fill_by_value(
        self, axes: Coordinates, colorscale: Sequence[Any] | None = None, axis: int = 2, **kwargs: Any
    ) -> Self:
        """Colour each face by one of its coordinates on `axes`.

        `colorscale` holds colours, which are spread over that axis, or pairs of a colour and its value.
        """
        colorscale = kwargs.pop("colors", colorscale)
        if kwargs:
            raise ValueError(f"set_fill_by_value takes no {', '.join(kwargs)}")
        if colorscale is None or not len(colorscale):
            warn("set_fill_by_value was given no colorscale, so the surface keeps its colours")
            return self
        if grid := space.lattice_of(self):
            (rows, columns), (across, along) = grid
            points = self.points[: (rows * across + 1) * (columns * along + 1)].reshape(rows * across + 1, -1, 3)
            corners = points[across::across, along::along].reshape(-1, 3)
        else:
            faces = self.family_members_with_points()
            corners = np.array([face.get_midpoint() for face in faces])
        values = axes.point_to_coords(np.nan_to_num(corners, posinf=0, neginf=0))[:, axis]
        rgbas = rgbas_on_scale(values, colorscale, getattr(axes, f"{'xyz'[axis]}_range"))
        if grid:
            for layer in ("fill_rgbas", "stroke_rgbas"):
                self._paint_faces(layer, rgbas[:, :3])
        else:
            for face, rgba in zip(faces, rgbas):
                face.set_color(ManimColor(rgba), family=False)
        return self
