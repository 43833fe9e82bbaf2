"""Cameras. Each sees the box around a mobject, its frame, so the take moves it by the same tweens as anything else."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from manimgx._engine import stage
from manimgx.color import WHITE, ManimColor
from manimgx.configuration import config
from manimgx.constants import DL, ORIGIN, UR
from manimgx.geometry import ScreenRectangle
from manimgx.mobject import Group, Mobject

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.typing import Point, PointLike

Rig = tuple[stage.Node, tuple[float, float, float, float], stage.Lens | None]

_FIXED: dict[str, object] = {
    "background_image": None,
    "background": None,
    "image_mode": "RGBA",
    "n_channels": 4,
    "pixel_array_dtype": "uint8",
    "cairo_line_width_multiple": 0.01,
}


class Camera:
    """What part of the scene the film shows, and on what background. What is not given comes from `config`."""

    def __init__(
        self,
        *,
        frame_center: PointLike = ORIGIN,
        use_z_index: bool = True,
        pixel_height: int | None = None,
        pixel_width: int | None = None,
        frame_height: float | None = None,
        frame_width: float | None = None,
        frame_rate: float | None = None,
        background_color: ParsableManimColor | None = None,
        background_opacity: float | None = None,
        **fixed: object,
    ) -> None:
        for name, value in fixed.items():
            if name not in _FIXED:
                raise TypeError(f"Camera.__init__() got an unexpected keyword argument {name!r}")
            setattr(self, name, value)
        self.use_z_index = use_z_index
        self.pixel_width = pixel_width or config.pixel_width
        self.pixel_height = pixel_height or config.pixel_height
        self.frame_rate = frame_rate or config.frame_rate
        if not min(self.pixel_width, self.pixel_height) >= 1:
            raise ValueError(f"a picture cannot be {self.pixel_width} by {self.pixel_height} pixels")
        self.background_color = config.background_color if background_color is None else background_color
        self.background_opacity = config.background_opacity if background_opacity is None else background_opacity
        self._frame: Mobject = ScreenRectangle().move_to(frame_center)
        # Pixels are square, so one side follows from the other.
        aspect = self.pixel_width / self.pixel_height
        self.frame_width = frame_width or (frame_height * aspect if frame_height else config.frame_width)
        self.frame_height = self.frame_width / aspect

    def __setattr__(self, name: str, value: Any) -> None:
        if (
            name in _FIXED
            and value is not _FIXED[name]
            and not (isinstance(value, (str, float)) and value == _FIXED[name])
        ):
            hint = ". For a picture behind the scene, add an ImageMobject" if name.startswith("background") else ""
            raise NotImplementedError(f"a camera's {name} is always {_FIXED[name]!r}{hint}")
        super().__setattr__(name, ManimColor(value) if name == "background_color" else value)

    @property
    def frame_width(self) -> float:
        """The width seen, in scene units."""
        return self._frame.width

    @frame_width.setter
    def frame_width(self, width: float) -> None:
        self._frame.stretch_to_fit_width(width)

    @property
    def frame_height(self) -> float:
        """The height seen, in scene units."""
        return self._frame.height

    @frame_height.setter
    def frame_height(self, height: float) -> None:
        self._frame.stretch_to_fit_height(height)

    @property
    def frame_center(self) -> Point:
        """The point in the middle of the picture."""
        return self._frame.get_center()

    @frame_center.setter
    def frame_center(self, center: PointLike | Mobject) -> None:
        self._frame.move_to(center)

    def init_background(self) -> None:
        """Manim CE needs this after `background_color` changes. Here the change has already taken effect."""

    def reset(self) -> Self:
        """Manim CE clears its picture with this. Here every frame starts clear."""
        return self

    def resize_frame_shape(self, fixed_dimension: int = 0) -> None:
        """Give the frame the picture's proportions, keeping its width (0) or its height (1)."""
        aspect = self.pixel_width / self.pixel_height
        if fixed_dimension == 0:
            self.frame_height = self.frame_width / aspect
        else:
            self.frame_width = self.frame_height * aspect

    def is_in_frame(self, mobject: Mobject) -> bool:
        """Whether a mobject's box reaches into the picture."""
        frame = self._frame
        apart = (mobject.get_corner(UR) < frame.get_corner(DL)) | (mobject.get_corner(DL) > frame.get_corner(UR))
        return not apart[:2].any()

    def _rig(self) -> Rig:
        red, green, blue, _ = ManimColor.parse(self.background_color)._rgba
        return self._frame, (red, green, blue, self.background_opacity), self._lens()

    def _lens(self) -> stage.Lens | None:
        return None

    def _insets(self) -> list[Rig]:
        return []

    def _needs_frames(self) -> bool:
        """Whether something that is no tween changes the view, so that it must be written down on each frame."""
        return False


class MovingCamera(Camera):
    """A camera whose `frame` is a mobject to move and resize. `fixed_dimension` is the side that keeps its length."""

    def __init__(
        self,
        frame: Mobject | None = None,
        fixed_dimension: int = 0,
        default_frame_stroke_color: ParsableManimColor = WHITE,
        default_frame_stroke_width: float = 0,
        **kwargs: Any,
    ) -> None:
        if fixed_dimension == 1 and "frame_width" not in kwargs:
            kwargs.setdefault("frame_height", config.frame_height)
        super().__init__(**kwargs)
        self.fixed_dimension = fixed_dimension
        self.frame.set_stroke(default_frame_stroke_color, default_frame_stroke_width)
        if frame is not None:
            self.frame = frame

    @property
    def frame(self) -> Any:
        """The rectangle that the camera sees."""
        return self._frame

    @frame.setter
    def frame(self, frame: Mobject) -> None:
        self._frame = frame

    def auto_zoom(
        self, mobjects: Iterable[Mobject], margin: float = 0, only_mobjects_in_frame: bool = False, animate: bool = True
    ) -> Any:
        """Fit the frame around mobjects. Returns the animation to play, or with `animate` off the moved frame."""
        wanted = [
            each
            for each in mobjects
            if each is not self.frame and (not only_mobjects_in_frame or self.is_in_frame(each))
        ]
        if not wanted:
            raise ValueError("there is no mobject to zoom to")
        subject = Group(*wanted)
        width, height, _ = subject.get_corner(UR) - subject.get_corner(DL)
        side = (
            {"width": width + margin}
            if width / self.frame_width > height / self.frame_height
            else {"height": height + margin}
        )
        return (self.frame.animate if animate else self.frame).move_to(subject, coor_mask=(1, 1, 0)).set(**side)


class MultiCamera(MovingCamera):
    """A moving camera that also feeds the pictures of other cameras to displays in the scene."""

    def __init__(
        self,
        image_mobjects_from_cameras: Iterable[Any] | None = None,
        allow_cameras_to_capture_their_own_display: bool = False,
        **kwargs: Any,
    ) -> None:
        if allow_cameras_to_capture_their_own_display:
            raise NotImplementedError("a camera never sees its own display")
        super().__init__(**kwargs)
        self.image_mobjects_from_cameras: list[Any] = []
        for display in image_mobjects_from_cameras or ():
            self.add_image_mobject_from_camera(display)

    def add_image_mobject_from_camera(self, image_mobject_from_camera: Any) -> None:
        """Start feeding a display with what its camera sees."""
        stage.show_inset(image_mobject_from_camera, len(self.image_mobjects_from_cameras))
        self.image_mobjects_from_cameras.append(image_mobject_from_camera)

    def _insets(self) -> list[Rig]:
        return [display.camera._rig() for display in self.image_mobjects_from_cameras]
