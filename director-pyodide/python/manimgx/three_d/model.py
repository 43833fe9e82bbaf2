"""glTF models."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from manimgx import assets
from manimgx._engine import space, stage
from manimgx.author import warn
from manimgx.constants import ORIGIN
from manimgx.mobject import Group
from manimgx.mobject.colouring import STROKE

from .faces import Faceted

if TYPE_CHECKING:
    from pathlib import Path


def _fetch(folder: Path, uri: str) -> bytes:
    """The data in a URI, or a file in the model's folder or below it."""
    from urllib.parse import unquote

    if uri.startswith("data:"):
        from base64 import b64decode

        return b64decode(uri.partition(",")[2])
    # Some exporters write Windows' separators.
    name = unquote(uri).replace("\\", "/")
    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()) or not path.is_file():
        raise ValueError(f"it needs the file {name!r}, which is not in its folder")
    return path.read_bytes()


def _advance(model: Model, dt: float) -> None:
    model._show(model._seconds + dt * model._speed)


class Model(Group):
    """The meshes of a `.gltf` or `.glb` file, upright along z and centred on the origin.

    `size` is the length of its longest side, or None to keep the file's units and origin. Its parts are its
    submobjects, named after their nodes. `clips` gives the seconds of each of its animations, by name.
    """

    def __init__(self, file: str | os.PathLike[str], size: float | None = 4) -> None:
        super().__init__()
        path = assets.locate(file, (".glb", ".gltf"))
        try:
            self._model = space.Model(path.read_bytes(), lambda uri: _fetch(path.parent, uri))
        except ValueError as error:
            raise ValueError(f"{path.name} cannot be shown: {error}") from None
        self._meshes = [Faceted(name=name, stroke_width=0) for name in self._model.part_names()]
        if not self._meshes:
            raise ValueError(f"{path.name} cannot be shown: its scene has no triangles")
        if self._model.has_lines():
            warn(f"The points and lines of {path.name} are left out, since only triangles are shown")
        self._model.dress(self._meshes)
        self._model.pose(self._meshes, None, 0, np.eye(4, 3))
        self.add(*self._meshes)
        self._clips = [(name or str(index), seconds) for index, (name, seconds) in enumerate(self._model.clips())]
        self._clip: int | None = None
        self._speed, self._loops = 0.0, False
        # Its own four points are a speck at its centre, whose moves say how the whole has been moved.
        longest = max(self.width, self.height, self.depth) or 1.0
        self._center, self._speck = self.get_center(), 1e-4 * longest
        stage.set_points(self, self._center + self._speck * np.eye(4, 3))
        # The time is the width of a stroke that is never seen, so that `.animate` carries it along.
        stage.paint(self, STROKE, STROKE, None, 0, 0, False)
        if size is not None:
            self.scale(size / longest).move_to(ORIGIN)

    @property
    def clips(self) -> dict[str, float]:
        """The seconds of each animation, by name."""
        return dict(self._clips)

    @property
    def _seconds(self) -> float:
        return stage.stroke_width(self, False)

    def split(self) -> list[Any]:
        """What indexing sees: the parts."""
        return self.submobjects.copy()

    def _number_of(self, clip: str | int) -> int:
        names = [name for name, _ in self._clips]
        if clip in names:
            return names.index(str(clip))
        if isinstance(clip, int) and 0 <= clip < len(names):
            return clip
        raise ValueError(f"This model has no animation {clip!r}. It has: {', '.join(names) or 'none'}")

    def _show(self, seconds: float) -> None:
        stage.paint(self, STROKE, STROKE, None, None, seconds, False)
        if self._clip is not None and self._loops and (length := self._clips[self._clip][1]):
            seconds %= length
        points = self.points
        axes = (points[:3] - points[3]) / self._speck
        whole = [mesh for mesh in self._meshes if space.face_count(mesh)]
        if len(whole) < len(self._meshes):
            raise ValueError("A model whose faces have been taken apart can no longer be posed")
        self._model.pose(whole, self._clip, seconds, np.vstack([axes, points[3] - self._center @ axes]))

    def pose(self, clip: str | int = 0, seconds: float = 0) -> Self:
        """Stand still as it is some seconds into an animation, given by name or number."""
        self._clip, self._loops = self._number_of(clip), False
        self._show(seconds)
        return self.stop()

    def play(self, clip: str | int = 0, speed: float = 1, loop: bool = True) -> Self:
        """Run an animation from its start, on the scene's clock. The model can be moved and turned meanwhile."""
        if not speed > 0:
            raise ValueError(f"A model's animation plays at a speed above 0, not {speed}")
        self.pose(clip)
        self._speed, self._loops = speed, loop
        return self.add_updater(_advance)

    def stop(self) -> Self:
        """Stand still as it is now."""
        return self.remove_updater(_advance)
