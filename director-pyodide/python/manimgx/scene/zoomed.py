"""A magnifying glass: a second camera, and a display in the scene that shows what it sees."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Self

from manimgx._engine import stage
from manimgx.animation import Animation, ApplyMethod
from manimgx.author import warn
from manimgx.color import WHITE
from manimgx.constants import MED_LARGE_BUFF, ORIGIN, UR
from manimgx.geometry import SurroundingRectangle
from manimgx.mobject import Mobject

from .camera import Camera, MovingCamera, MultiCamera
from .scene import MovingCameraScene

if TYPE_CHECKING:
    import numpy as np

    from manimgx.typing import PointLike


class ImageMobjectFromCamera(Mobject):
    """Shows what a camera sees, once the scene's `MultiCamera` has been given it."""

    def __init__(
        self, camera: Camera, default_display_frame_config: Mapping[str, Any] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.camera = camera
        self.default_display_frame_config = default_display_frame_config or {
            "stroke_width": 3,
            "stroke_color": WHITE,
            "buff": 0,
        }
        self._stage_figure = stage.Figure.picture(3 * camera.frame_width / camera.frame_height, 3)
        self.set_opacity(1)

    def set_opacity(self, opacity: float, family: bool = True) -> Self:
        stage.paint(self, 0, 0, None, opacity, None, False)
        return super().set_opacity(opacity, family)

    def add_display_frame(self, **kwargs: Any) -> Self:
        """Draw a border around the display."""
        self.display_frame = SurroundingRectangle(self, **{**self.default_display_frame_config, **kwargs})
        return self.add(self.display_frame)

    def get_pixel_array(self) -> np.ndarray[Any, Any]:
        """A display's pixels exist only in the player, after the scene has run."""
        raise NotImplementedError("a display has no pixels while the scene runs: use get_image(camera) on a mobject")


class ZoomedScene(MovingCameraScene):
    """A scene with a `zoomed_camera`, whose frame is shown enlarged in `zoomed_display` after `activate_zooming`."""

    def __init__(
        self,
        camera_class: Callable[[], Camera] = MultiCamera,
        zoomed_display_height: float = 3,
        zoomed_display_width: float = 3,
        zoomed_display_center: PointLike | None = None,
        zoomed_display_corner: PointLike = UR,
        zoomed_display_corner_buff: float = MED_LARGE_BUFF,
        zoomed_camera_config: Mapping[str, Any] | None = None,
        zoomed_camera_image_mobject_config: Mapping[str, Any] | None = None,
        zoomed_camera_frame_starting_position: PointLike = ORIGIN,
        zoom_factor: float = 0.15,
        image_frame_stroke_width: float = 3,
        zoom_activated: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(camera_class, **kwargs)
        self.zoomed_display_height, self.zoomed_display_width = zoomed_display_height, zoomed_display_width
        self.zoomed_display_center = zoomed_display_center
        self.zoomed_display_corner, self.zoomed_display_corner_buff = zoomed_display_corner, zoomed_display_corner_buff
        self.zoomed_camera_config = zoomed_camera_config or {"default_frame_stroke_width": 2, "background_opacity": 1}
        self.zoomed_camera_image_mobject_config = zoomed_camera_image_mobject_config or {}
        self.zoomed_camera_frame_starting_position = zoomed_camera_frame_starting_position
        self.zoom_factor, self.zoom_activated = zoom_factor, zoom_activated
        self.image_frame_stroke_width = image_frame_stroke_width
        if image_frame_stroke_width != 3:
            warn("image_frame_stroke_width changes nothing, as in Manim CE: style zoomed_display.display_frame")

    def setup(self) -> None:
        super().setup()
        self.zoomed_camera = MovingCamera(**self.zoomed_camera_config)
        display = ImageMobjectFromCamera(self.zoomed_camera, **self.zoomed_camera_image_mobject_config)
        self.zoomed_display = display.add_display_frame()
        for mobject in (self.zoomed_camera.frame, display):
            mobject.stretch_to_fit_height(self.zoomed_display_height).stretch_to_fit_width(self.zoomed_display_width)
        self.zoomed_camera.frame.scale(self.zoom_factor).move_to(self.zoomed_camera_frame_starting_position)
        if self.zoomed_display_center is None:
            display.to_corner(self.zoomed_display_corner, self.zoomed_display_corner_buff)
        else:
            display.move_to(self.zoomed_display_center)

    def activate_zooming(self, animate: bool = False) -> None:
        """Show the zoomed camera's frame and its display."""
        self.zoom_activated = True
        self.camera.add_image_mobject_from_camera(self.zoomed_display)
        if animate:
            self.play(self.get_zoom_in_animation())
            self.play(self.get_zoomed_display_pop_out_animation())
        self.add_foreground_mobjects(self.zoomed_camera.frame, self.zoomed_display)

    def get_zoom_in_animation(self, run_time: float = 2, **kwargs: Any) -> Animation:
        """The zoomed camera's frame closes in from the whole picture."""
        frame = self.zoomed_camera.frame.save_state()
        frame.replace(self.camera.frame, stretch=True).set_stroke(width=0)
        return ApplyMethod(frame.restore, run_time=run_time, **kwargs)

    def get_zoomed_display_pop_out_animation(self, **kwargs: Any) -> Animation:
        """The display grows out of the zoomed camera's frame."""
        display = self.zoomed_display.save_state().replace(self.zoomed_camera.frame, stretch=True)
        return ApplyMethod(display.restore, **kwargs)

    def get_zoom_factor(self) -> float:
        """The frame's height over the display's."""
        return float(self.zoomed_camera.frame.height / self.zoomed_display.height)
