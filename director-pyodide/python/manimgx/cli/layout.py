"""Finds text that overlaps other text or leaves the frame, each time a play of the scene ends."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from manimgx import DecimalNumber, MarkupText, Mobject, Scene, SingleStringMathTex, Text, VMobject, config

Boxes = NDArray[np.float64]
"""Left, bottom, right and top, along the last axis."""

_SLACK = 0.01
"""In scene units: about a pixel."""
_FAINT = 0.15


class Problem(NamedTuple):
    kind: Literal["overlap", "cut off", "outside"]
    time: float
    texts: tuple[str, ...]


def watched(scene: type[Scene], problems: list[Problem]) -> type[Scene]:
    """The same scene, but adding to `problems` each one when it is first seen."""
    seen = set()

    def surveying(name: str) -> Any:
        def method(self: Scene, *args: Any, **kwargs: Any) -> Any:
            result = getattr(scene, name)(self, *args, **kwargs)
            for problem, culprits in _survey(self):
                if (problem.kind, culprits) not in seen:
                    seen.add((problem.kind, culprits))
                    problems.append(problem)
            return result

        return method

    methods = {name: surveying(name) for name in ("play", "wait", "construct")}
    return type(scene.__name__, (scene,), {"__module__": scene.__module__, **methods})


def _texts(mobjects: Iterable[Mobject]) -> Iterator[Mobject]:
    for mobject in mobjects:
        if isinstance(mobject, Text | MarkupText | SingleStringMathTex | DecimalNumber):
            yield mobject
        else:
            yield from _texts(mobject._stage_members)


def _words(text: Mobject) -> str:
    if isinstance(text, DecimalNumber):
        return f"{text.get_value():g}"
    return str(getattr(text, "original_text", None) or getattr(text, "tex_string", ""))


def _glyphs(text: Mobject) -> Boxes:
    shown = (
        glyph.points[:, :2]
        for glyph in text.family_members_with_points()
        if isinstance(glyph, VMobject) and glyph.get_fill_opacity() > _FAINT
    )
    return np.array([[*points.min(axis=0), *points.max(axis=0)] for points in shown]).reshape(-1, 4)


def _meet(a: Boxes, b: Boxes) -> NDArray[np.bool_]:
    depth = np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    return np.asarray((depth > _SLACK).all(axis=-1))


def _survey(scene: Scene) -> Iterator[tuple[Problem, tuple[Mobject, ...]]]:
    mobjects = scene.mobjects
    if hasattr(scene.camera, "get_phi"):
        # In 3D, only what is fixed in the frame lies where its points say.
        mobjects = [mobject for mobject in mobjects if mobject in getattr(scene.camera, "fixed_in_frame_mobjects", ())]
    inked = [(text, glyphs) for text in dict.fromkeys(_texts(mobjects)) if len(glyphs := _glyphs(text))]
    boxes = np.array([[*glyphs[:, :2].min(axis=0), *glyphs[:, 2:].max(axis=0)] for _, glyphs in inked])
    center, size = scene.camera.frame_center[:2], np.array([scene.camera.frame_width, scene.camera.frame_height])
    frame = np.array([*(center - size / 2), *(center + size / 2)])
    # A camera that has moved is expected to leave things behind.
    at_rest = np.allclose([*center, *size], [0, 0, config.frame_width, config.frame_height])
    for index, (text, glyphs) in enumerate(inked):
        box = boxes[index]
        if not _meet(box, frame):
            if at_rest and (box[2:] - box[:2] > _SLACK).all():
                yield Problem("outside", scene.time, (_words(text),)), (text,)
            continue
        if (box[:2] < frame[:2] - _SLACK).any() or (box[2:] > frame[2:] + _SLACK).any():
            yield Problem("cut off", scene.time, (_words(text),)), (text,)
        for earlier in np.flatnonzero(_meet(box, boxes[:index])):
            other, others = inked[earlier]
            # A copy that lies exactly on its original reads as one text.
            twin = glyphs.shape == others.shape and np.allclose(glyphs, others, atol=_SLACK)
            if not twin and any(_meet(glyph, others).any() for glyph in glyphs):
                yield Problem("overlap", scene.time, (_words(other), _words(text))), (other, text)
