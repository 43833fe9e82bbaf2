"""Scenes and their cameras."""

from .camera import Camera, MovingCamera, MultiCamera
from .scene import DefaultSectionType, MovingCameraScene, Scene, Section

__all__ = ["Camera", "DefaultSectionType", "MovingCamera", "MovingCameraScene", "MultiCamera", "Scene", "Section"]
