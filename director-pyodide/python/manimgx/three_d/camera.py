"""The camera of a 3D scene."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, Any

import numpy as np

from manimgx._engine import space, stage
from manimgx.author import warn
from manimgx.color import ManimColor
from manimgx.constants import ORIGIN, PI
from manimgx.mobject import Mobject, ValueTracker
from manimgx.scene import Camera

from .lights import Light

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.typing import Point, PointLike, Points, PointsLike

_GROUP_NUMBERS = count()


def _marker(point: PointLike) -> Mobject:
    marker = Mobject()
    stage.set_points(marker, [ORIGIN])
    return marker.move_to(point)


class ThreeDCamera(Camera):
    """A camera that looks at `frame_center` from `focal_distance` away.

    The eye is `phi` from the z axis and `theta` around it from the x axis, and `gamma` turns the picture. Each of
    these, and `zoom`, is kept in a tracker that can be animated. `light_source` is a mobject that can be moved.
    """

    def __init__(
        self,
        focal_distance: float = 20.0,
        shading_factor: float = 0.2,
        default_distance: float = 5.0,
        light_source_start_point: PointLike = (-7.0, -9.0, 10.0),
        should_apply_shading: bool = True,
        exponential_projection: bool = False,
        phi: float = 0,
        theta: float = -PI / 2,
        gamma: float = 0,
        zoom: float = 1,
        *,
        frame_center: PointLike = ORIGIN,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if (shading_factor, default_distance) != (0.2, 5.0):
            warn("shading_factor and default_distance change nothing, here as in Manim CE")
        self.shading_factor, self.default_distance = shading_factor, default_distance
        self.should_apply_shading, self.exponential_projection = should_apply_shading, exponential_projection
        self.light_source_start_point = light_source_start_point
        self.light_source, self._frame_center = _marker(light_source_start_point), _marker(frame_center)
        self.phi_tracker, self.theta_tracker, self.gamma_tracker = map(ValueTracker, (phi, theta, gamma))
        self.focal_distance_tracker, self.zoom_tracker = ValueTracker(focal_distance), ValueTracker(zoom)
        self._anchors: dict[Mobject, str | int | Callable[[], PointLike]] = {}
        self._fog: tuple[PointLike, float, float] | None = None
        self._cast: Mobject | None = None
        """The mobject that holds all of the scene's, lights included."""

    @property
    def frame_center(self) -> Point:
        """The point that the camera looks at."""
        return self._frame_center.get_center()

    @frame_center.setter
    def frame_center(self, center: PointLike | Mobject) -> None:
        self._frame_center.move_to(center)

    @property
    def fixed_in_frame_mobjects(self) -> set[Mobject]:
        """The mobjects that ignore the camera."""
        return {member for root, anchor in self._anchors.items() if anchor == "frame" for member in stage.family(root)}

    @property
    def fixed_orientation_mobjects(self) -> set[Mobject]:
        """The mobjects that face the camera."""
        return {member for root, anchor in self._anchors.items() if anchor != "frame" for member in stage.family(root)}

    def get_value_trackers(self) -> list[ValueTracker]:
        """The trackers of phi, theta, the focal distance, gamma and the zoom."""
        return [
            self.phi_tracker,
            self.theta_tracker,
            self.focal_distance_tracker,
            self.gamma_tracker,
            self.zoom_tracker,
        ]

    def get_phi(self) -> float:
        """The eye's angle from the z axis."""
        return float(self.phi_tracker.get_value())

    def get_theta(self) -> float:
        """The eye's angle around the z axis."""
        return float(self.theta_tracker.get_value())

    def get_focal_distance(self) -> float:
        """The distance from the eye to the point that it looks at."""
        return float(self.focal_distance_tracker.get_value())

    def get_gamma(self) -> float:
        """The turn about the line of sight."""
        return float(self.gamma_tracker.get_value())

    def get_zoom(self) -> float:
        """How much the picture is magnified."""
        return float(self.zoom_tracker.get_value())

    def set_phi(self, value: float) -> None:
        """Set the eye's angle from the z axis."""
        self.phi_tracker.set_value(value)

    def set_theta(self, value: float) -> None:
        """Set the eye's angle around the z axis."""
        self.theta_tracker.set_value(value)

    def set_focal_distance(self, value: float) -> None:
        """Set the eye's distance. The further away it is, the weaker the perspective."""
        self.focal_distance_tracker.set_value(value)

    def set_gamma(self, value: float) -> None:
        """Set the turn about the line of sight."""
        self.gamma_tracker.set_value(value)

    def set_zoom(self, value: float) -> None:
        """Set how much the picture is magnified."""
        self.zoom_tracker.set_value(value)

    def set_fog(self, start: float | None = 0, end: float = 10, color: ParsableManimColor | None = None) -> None:
        """Fade things into a colour, by default the background's, from `start` to `end` beyond the point looked at.

        A `start` of None lifts the fog.
        """
        if start is not None and not start < end:
            raise ValueError(f"fog must start before it ends, not go from {start} to {end}")
        shade = ManimColor(self.background_color if color is None else color).to_rgb()
        self._fog = None if start is None else (shade, start, end)

    def generate_rotation_matrix(self) -> Points:
        """The matrix that turns the scene so that x runs right, y up and z towards the eye."""
        return space.rotation(self.get_phi(), self.get_theta(), self.get_gamma())

    get_rotation_matrix = generate_rotation_matrix
    rotation_matrix = property(generate_rotation_matrix)

    def reset_rotation_matrix(self) -> None:
        """The matrix always follows the trackers, so there is nothing to reset."""

    def project_points(self, points: PointsLike) -> Points:
        """Where points appear in the frame, each with its height towards the eye as z."""
        seen: Points = (np.asarray(points, dtype=float) - self.frame_center) @ self.generate_rotation_matrix().T
        weights = np.maximum(1 - seen[:, 2:] / self.get_focal_distance(), 1e-6)
        seen[:, :2] *= self.get_zoom() / weights
        return seen

    def project_point(self, point: PointLike) -> Point:
        """Where a point appears in the frame."""
        projected: Point = self.project_points(np.reshape(point, (1, 3)))[0]
        return projected

    def add_fixed_orientation_mobjects(
        self,
        *mobjects: Mobject,
        use_static_center_func: bool = False,
        center_func: Callable[[], PointLike] | None = None,
    ) -> None:
        """Keep mobjects facing the camera, about their centres, those as they are now, or what `center_func` gives."""
        for mobject in mobjects:
            static = _marker(mobject.get_center()).get_center if use_static_center_func else None
            self._anchors[mobject] = center_func or static or next(_GROUP_NUMBERS)
        self._anchor(mobjects)

    def add_fixed_in_frame_mobjects(self, *mobjects: Mobject) -> None:
        """Show mobjects as a 2D scene would, over everything else."""
        self._anchors.update(dict.fromkeys(mobjects, "frame"))
        self._anchor(mobjects)

    def remove_fixed_in_frame_mobjects(self, *mobjects: Mobject) -> None:
        """Let mobjects turn with the scene again."""
        freed = {member for mobject in mobjects for member in stage.family(mobject)}
        self._anchors = {root: anchor for root, anchor in self._anchors.items() if freed.isdisjoint(stage.family(root))}
        space.anchor(list(freed), "scene")

    remove_fixed_orientation_mobjects = remove_fixed_in_frame_mobjects

    def _anchor(self, roots: Any) -> None:
        """It runs for each moment, so that members which a mobject gains later are held as well."""
        held: set[Mobject] = set()
        for root in reversed(roots):
            anchor, members = self._anchors[root], [member for member in stage.family(root) if member not in held]
            held.update(members)
            space.anchor(members, anchor() if callable(anchor) else anchor)

    def _lights(self) -> list[Light]:
        if not Light.any_made or self._cast is None:
            return []
        return [member for member in stage.family(self._cast) if isinstance(member, Light)]

    def _lens(self) -> stage.Lens:
        if self.exponential_projection:
            raise NotImplementedError("exponential_projection bends straight lines, which a renderer with depth cannot")
        self._anchor(self._anchors)
        return space.lens(
            self.frame_center,
            [tracker.get_value() for tracker in self.get_value_trackers()],
            self.light_source.get_center() if self.should_apply_shading else None,
            [light._describe() for light in self._lights()],
            self._fog,
        )

    def _needs_frames(self) -> bool:
        watched = (*self.get_value_trackers(), self._frame_center, self.light_source, *self._lights())
        return any(map(stage.is_playing, watched)) or any(map(callable, self._anchors.values()))
