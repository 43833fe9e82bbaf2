"""The scene that has depth."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from manimgx.animation import Transform
from manimgx.author import warn
from manimgx.constants import DEGREES
from manimgx.mobject import Mobject, ValueTracker
from manimgx.scene import Scene

from .camera import ThreeDCamera

if TYPE_CHECKING:
    from manimgx.typing import PointLike


class ThreeDScene(Scene):
    """A scene in which nearer things hide further ones, seen by a camera that can circle it."""

    def __init__(
        self,
        camera_class: Callable[[], ThreeDCamera] = ThreeDCamera,
        ambient_camera_rotation: object = None,
        default_angled_camera_orientation_kwargs: dict[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        if ambient_camera_rotation is not None:
            warn("ambient_camera_rotation changes nothing, here as in Manim CE: call begin_ambient_camera_rotation")
        angled = default_angled_camera_orientation_kwargs or {"phi": 70 * DEGREES, "theta": -135 * DEGREES}
        self.default_angled_camera_orientation_kwargs = angled
        super().__init__(camera_class=camera_class, **kwargs)
        self.camera._cast = self._everything

    def _camera_targets(self, settings: Iterable[float | None], center: Any) -> list[tuple[Mobject, Mobject]]:
        """Each of the camera's mobjects that is to change, with a copy of it that has."""
        given = zip(self.camera.get_value_trackers(), settings)
        targets = [(tracker, tracker.copy().set_value(value)) for tracker, value in given if value is not None]
        if center is not None:
            targets.append((self.camera._frame_center, self.camera._frame_center.copy().move_to(center)))
        return targets

    def set_camera_orientation(
        self,
        phi: float | None = None,
        theta: float | None = None,
        gamma: float | None = None,
        zoom: float | None = None,
        focal_distance: float | None = None,
        frame_center: Mobject | PointLike | None = None,
        **kwargs: Any,
    ) -> None:
        """Set the camera at once. What is not given stays. See `ThreeDCamera` for the angles."""
        _warn_of(kwargs)
        for part, target in self._camera_targets((phi, theta, focal_distance, gamma, zoom), frame_center):
            part.match_points(target)

    def set_to_default_angled_camera_orientation(self, **kwargs: Any) -> None:
        """Look from an angle that shows all three axes."""
        self.set_camera_orientation(**self.default_angled_camera_orientation_kwargs | kwargs)

    def move_camera(
        self,
        phi: float | None = None,
        theta: float | None = None,
        gamma: float | None = None,
        zoom: float | None = None,
        focal_distance: float | None = None,
        frame_center: Mobject | PointLike | None = None,
        added_anims: Iterable[Any] = (),
        **kwargs: Any,
    ) -> None:
        """Play a move of the camera, together with `added_anims`. Keywords such as `run_time` are the move's alone."""
        _warn_of({"distance": kwargs.pop("distance")} if "distance" in kwargs else {})
        targets = self._camera_targets((phi, theta, focal_distance, gamma, zoom), frame_center)
        self.play(*(Transform(part, target, **kwargs) for part, target in targets), *added_anims)
        if frame_center is not None:
            self.remove(self.camera._frame_center)

    def _angle_tracker(self, about: str) -> ValueTracker:
        if about.lower() not in ("theta", "phi", "gamma"):
            raise ValueError(f'the camera turns about "theta", "phi" or "gamma", not {about!r}')
        tracker: ValueTracker = getattr(self.camera, f"{about.lower()}_tracker")
        return tracker

    def begin_ambient_camera_rotation(self, rate: float = 0.02, about: str = "theta") -> None:
        """Keep one of the camera's angles growing, by `rate` radians a second."""
        self.add(self._angle_tracker(about).add_updater(lambda angle, dt: angle.increment_value(rate * dt)))

    def stop_ambient_camera_rotation(self, about: str = "theta") -> None:
        """Let that angle rest."""
        self.remove(self._angle_tracker(about).clear_updaters())

    def begin_3dillusion_camera_rotation(
        self, rate: float = 1, origin_phi: float | None = None, origin_theta: float | None = None
    ) -> None:
        """Keep the camera swaying in a small ellipse, which makes depth easier to see."""

        def sway(about: str, origin: float | None, offset: Callable[[float], float]) -> None:
            tracker, phase = self._angle_tracker(about), ValueTracker()
            rest = tracker.get_value() if origin is None else origin
            tracker.add_updater(
                lambda angle, dt: angle.set_value(rest + offset(phase.increment_value(rate * dt).get_value()))
            )
            self.add(tracker)

        sway("theta", origin_theta, lambda phase: 0.2 * math.sin(phase))
        sway("phi", origin_phi, lambda phase: 0.1 * math.cos(phase) - 0.1)

    def stop_3dillusion_camera_rotation(self) -> None:
        """Let the camera rest."""
        self.stop_ambient_camera_rotation("theta")
        self.stop_ambient_camera_rotation("phi")

    def add_fixed_orientation_mobjects(self, *mobjects: Mobject, **kwargs: Any) -> None:
        """Add mobjects that keep their place in the scene but always face the camera, such as labels."""
        self.add(*mobjects)
        self.camera.add_fixed_orientation_mobjects(*mobjects, **kwargs)

    def add_fixed_in_frame_mobjects(self, *mobjects: Mobject) -> None:
        """Add mobjects that ignore the camera and lie over everything else, such as titles."""
        self.add(*mobjects)
        self.camera.add_fixed_in_frame_mobjects(*mobjects)

    def remove_fixed_orientation_mobjects(self, *mobjects: Mobject) -> None:
        """Let mobjects turn with the scene again. They stay in it."""
        self.camera.remove_fixed_orientation_mobjects(*mobjects)

    def remove_fixed_in_frame_mobjects(self, *mobjects: Mobject) -> None:
        """Let mobjects turn with the scene again. They stay in it."""
        self.camera.remove_fixed_in_frame_mobjects(*mobjects)


def _warn_of(unknown: dict[str, Any]) -> None:
    for name in unknown:
        hint = " Did you mean focal_distance or zoom?" if name == "distance" else ""
        warn(f"The camera has no setting {name!r}, so it changes nothing.{hint}")
