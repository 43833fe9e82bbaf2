"""A surface given by its triangles."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from manimgx._engine import files, space
from manimgx.color import BLUE_D, WHITE, ManimColor
from manimgx.media import ImageMobject

from .faces import Faceted

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from manimgx.color import ParsableManimColor
    from manimgx.typing import Points, PointsLike


def _rgbas(colors: Any, count: int, opacity: float, each: str) -> Points:
    if isinstance(colors, np.ndarray) and colors.ndim == 2:
        rows = colors / (255 if np.issubdtype(colors.dtype, np.integer) else 1)
    else:
        rows = np.array([ManimColor(color)._rgba for color in colors])
    if rows.shape not in ((count, 3), (count, 4)):
        raise ValueError(f"A mesh takes one colour for each {each}, so it needs {count}, not an array {rows.shape}")
    return np.column_stack([rows[:, :3], np.broadcast_to(opacity * rows[:, 3:].prod(axis=1), count)])


class Mesh(Faceted):
    """Triangles, each three numbers of `vertices`, anticlockwise from outside.

    It has one `color`, or `vertex_colors`, or `face_colors`: lists of colours, or arrays of RGB or RGBA rows. A
    `texture`, an image file or an array of pixels, is multiplied by that; `uvs` then give each vertex's place in it,
    from (0, 0) at its upper left to (1, 1). Triangles that share a vertex are shaded as one surface, if `smooth`.
    """

    def __init__(
        self,
        vertices: PointsLike,
        triangles: ArrayLike,
        *,
        color: ParsableManimColor | None = None,
        opacity: float = 1,
        vertex_colors: Any = None,
        face_colors: Any = None,
        texture: Any = None,
        uvs: ArrayLike | None = None,
        smooth: bool = True,
        shade_in_3d: bool = True,
    ) -> None:
        if sum(given is not None for given in (color, vertex_colors, face_colors)) > 1:
            raise ValueError("A mesh takes one of color, vertex_colors and face_colors")
        if color is None:
            color = BLUE_D if texture is None else WHITE
        super().__init__(color=color, fill_opacity=opacity, stroke_width=0, shade_in_3d=shade_in_3d)
        points, corners = np.asarray(vertices, dtype=float), np.asarray(triangles)
        if points.shape[1:] != (3,) or corners.shape[1:] != (3,) or not np.issubdtype(corners.dtype, np.integer):
            raise ValueError("A mesh takes rows of three coordinates as vertices, and of three integers as triangles")
        if not len(corners) or corners.min() < 0 or corners.max() >= len(points):
            raise ValueError(f"A mesh needs triangles that number its vertices from 0 to {len(points) - 1}")
        places = np.zeros((0, 2), np.float32) if uvs is None else np.ascontiguousarray(uvs, dtype=np.float32)
        if (texture is not None or uvs is not None) and places.shape != (len(points), 2):
            raise ValueError(f"A texture needs uvs: two numbers for each of the mesh's {len(points)} vertices")
        picks = slice(None) if smooth else corners.ravel()
        if vertex_colors is not None:
            self.fill_rgbas = _rgbas(vertex_colors, len(points), opacity, "vertex")[picks]
        elif face_colors is not None:
            self.fill_rgbas = _rgbas(face_colors, len(corners), opacity, "triangle")
        numbers = np.ascontiguousarray(corners if smooth else np.arange(corners.size).reshape(-1, 3), dtype=np.uint32)
        places = places if uvs is None else places[picks]
        self._stage_figure = space.triangles(points[picks], numbers, places, vertex_colors is not None)
        if texture is not None:
            picture = texture if isinstance(texture, ImageMobject) else ImageMobject(texture)
            self._set_texture(files.picture_of(picture), picture.get_resampling_algorithm())
