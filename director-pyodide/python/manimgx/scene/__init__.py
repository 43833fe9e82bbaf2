"""Scenes and their cameras."""

from .camera import Camera, MovingCamera, MultiCamera
from .linear import LinearTransformationScene
from .scene import DefaultSectionType, MovingCameraScene, Scene, Section
from .vectors import VectorScene
from .zoomed import ImageMobjectFromCamera, ZoomedScene

__all__ = [
    "Camera",
    "DefaultSectionType",
    "ImageMobjectFromCamera",
    "LinearTransformationScene",
    "MovingCamera",
    "MovingCameraScene",
    "MultiCamera",
    "Scene",
    "Section",
    "VectorScene",
    "ZoomedScene",
]
