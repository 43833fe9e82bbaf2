"""Pictures of a single mobject."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from manimgx.configuration import config
from manimgx.mobject import Mobject

from .camera import Camera
from .scene import Scene


def _scene_of(mobject: Mobject, camera: Camera | None) -> Scene:
    return Scene(camera_class=lambda: camera or Camera()).add(mobject)


def pixels(mobject: Mobject, camera: Camera | None) -> np.ndarray[Any, Any]:
    pictures: list[np.ndarray[Any, Any]] = []
    _scene_of(mobject, camera).render(frames=lambda picture: pictures.append(np.array(picture)))
    return pictures[-1]


def save(mobject: Mobject, name: str, camera: Camera | None) -> Path:
    path = Path(config.media_dir, "images", f"{name}.png").absolute()
    _scene_of(mobject, camera).render(path)
    return path
