"""Running a function as a scene, and looking at its frames."""

import numpy as np

from manimgx import Scene, tempconfig


def scene_of(construct, base=Scene):
    return type("Test", (base,), {"construct": construct})


def frames_of(construct, base=Scene, fps=10, size=(256, 144)):
    """Every frame, as an array of frame × row × column × RGB."""
    frames = []
    with tempconfig({"frame_rate": fps, "frame_size": size}):
        scene_of(construct, base)().render(
            frames=lambda frame: frames.append(frame[..., :3].astype(int)), renderer="cpu"
        )
    return np.array(frames)


def take_of(construct, base=Scene, fps=60):
    take = bytearray()
    with tempconfig({"frame_rate": fps}):
        scene_of(construct, base)().record(take.extend)
    return bytes(take)


def colour_at(frame, x, y):
    """The pixel at a point of the default frame."""
    height, width, _ = frame.shape
    return tuple(frame[int(height / 2 - y * height / 8), int(width / 2 + x * height / 8)])


def centre_of_ink(frame):
    """In scene units, weighted by brightness."""
    height, width, _ = frame.shape
    weights = frame.sum(axis=2) / frame.sum()
    rows, columns = np.indices(weights.shape) + 0.5
    return np.array([(weights * columns).sum() - width / 2, height / 2 - (weights * rows).sum()]) * 8 / height
