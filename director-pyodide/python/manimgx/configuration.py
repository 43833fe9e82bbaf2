"""`config`, the settings that a scene and the command line share."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self

from .author import suggestion, warn
from .color import BLACK, ManimColor, ParsableManimColor
from .constants import DOWN, LEFT, QUALITIES, RIGHT, UP, RendererType

if TYPE_CHECKING:
    from .formula import TexTemplate
    from .typing import Point

# fmt: off
# Settings of Manim CE's caches, logs and windows. They are kept and read back, and change no film.
_WITHOUT_EFFECT: dict[str, Any] = {
    "disable_caching": False, "disable_caching_warning": False, "flush_cache": False, "max_files_cached": 100,
    "verbosity": "INFO", "log_to_file": False, "log_dir": "{media_dir}/logs", "media_loglevel": "ERROR",
    "ffmpeg_loglevel": "ERROR", "notify_outdated_version": True, "no_latex_cleanup": False, "plugins": (),
    "tex_dir": "{media_dir}/Tex", "text_dir": "{media_dir}/texts", "sections_dir": "{video_dir}/sections",
    "partial_movie_dir": "{video_dir}/partial_movie_files/{scene_name}", "preview_command": "",
    "enable_gui": False, "gui_location": (0, 0), "fullscreen": False, "live_preview": False, "force_window": False,
    "window_size": "default", "window_position": "UR", "window_monitor": 0, "enable_wireframe": False,
    "use_projection_fill_shaders": False, "use_projection_stroke_shaders": False, "show_in_file_browser": False,
    "encoder_queue_size": 8, "max_inflight_encoders": 1, "media_embed": False, "write_to_movie": True,
}
# fmt: on


class ManimConfig(MutableMapping[str, Any]):
    """Settings, as attributes or as keys. A scene reads them when it is made."""

    pixel_width: int = 1920
    pixel_height: int = 1080
    frame_rate: float = 60.0
    frame_height: float = 8.0
    frame_width: float = 8.0 * 16 / 9
    background_opacity: float = 1.0
    seed: int | None = None

    from_animation_number: int = 0
    upto_animation_number: float = math.inf
    input_file: str | os.PathLike[str] = ""
    output_file: str | os.PathLike[str] = ""
    assets_dir: str | os.PathLike[str] = "./"
    media_dir: str | os.PathLike[str] = "./media"
    video_dir: str = "{media_dir}/videos/{module_name}/{quality}"
    images_dir: str = "{media_dir}/images/{module_name}"
    format: str | None = "auto"
    scene_names: list[str] | None = None
    write_all: bool = False
    save_last_frame: bool = False
    save_sections: bool = False
    dry_run: bool = False
    preview: bool = False
    progress_bar: str = "display"
    zero_pad: int = 4
    media_width: str = "60%"
    tex_template_file: str | None = None

    _background_color: ManimColor = BLACK
    _tex_template: TexTemplate | None = None

    @property
    def background_color(self) -> ManimColor:
        """The colour behind everything."""
        return self._background_color

    @background_color.setter
    def background_color(self, color: ParsableManimColor) -> None:
        self._background_color = ManimColor(color)

    @property
    def tex_template(self) -> TexTemplate:
        """The template of formulas that are given none."""
        if self._tex_template is None:
            from .formula import TexTemplate

            file = self.tex_template_file
            self._tex_template = TexTemplate.from_file(file) if file else TexTemplate()
        return self._tex_template

    @tex_template.setter
    def tex_template(self, template: TexTemplate) -> None:
        self._tex_template = template

    @property
    def renderer(self) -> RendererType:
        """Always `CAIRO`, whose behaviour scenes get."""
        return RendererType.CAIRO

    @renderer.setter
    def renderer(self, renderer: str | RendererType) -> None:
        if RendererType(renderer.lower() if isinstance(renderer, str) else renderer) != RendererType.CAIRO:
            warn("there is no OpenGL renderer: the scene runs as it would under Cairo")

    @property
    def quality(self) -> str | None:
        """The name of the preset that the size and frame rate match, such as "low_quality"."""
        keys = ("pixel_width", "pixel_height", "frame_rate")
        return next((name for name, preset in QUALITIES.items() if all(self[k] == preset[k] for k in keys)), None)

    @quality.setter
    def quality(self, quality: str) -> None:
        preset = next((preset for name, preset in QUALITIES.items() if quality in (name, preset["flag"])), None)
        if preset is None:
            raise KeyError(f"there is no quality {quality!r}: choose from {', '.join(QUALITIES)}")
        self.update({key: value for key, value in preset.items() if key != "flag"})

    @property
    def transparent(self) -> bool:
        """Whether the background lets anything through."""
        return self.background_opacity < 1

    @transparent.setter
    def transparent(self, transparent: bool) -> None:
        self.background_opacity = 0.0 if transparent else 1.0

    @property
    def frame_size(self) -> tuple[int, int]:
        """The picture's width and height in pixels."""
        return self.pixel_width, self.pixel_height

    @frame_size.setter
    def frame_size(self, size: tuple[int, int]) -> None:
        self.pixel_width, self.pixel_height = size

    @property
    def frame_x_radius(self) -> float:
        """Half the frame's width."""
        return self.frame_width / 2

    @frame_x_radius.setter
    def frame_x_radius(self, radius: float) -> None:
        self.frame_width = 2 * radius

    @property
    def frame_y_radius(self) -> float:
        """Half the frame's height."""
        return self.frame_height / 2

    @frame_y_radius.setter
    def frame_y_radius(self, radius: float) -> None:
        self.frame_height = 2 * radius

    @property
    def aspect_ratio(self) -> float:
        """The picture's width over its height."""
        return self.pixel_width / self.pixel_height

    @property
    def top(self) -> Point:
        """The middle of the frame's top."""
        return self.frame_y_radius * UP

    @property
    def bottom(self) -> Point:
        """The middle of the frame's bottom."""
        return self.frame_y_radius * DOWN

    @property
    def left_side(self) -> Point:
        """The middle of the frame's left side."""
        return self.frame_x_radius * LEFT

    @property
    def right_side(self) -> Point:
        """The middle of the frame's right side."""
        return self.frame_x_radius * RIGHT

    def __init__(self) -> None:
        vars(self).update(_WITHOUT_EFFECT)

    def __setattr__(self, name: str, value: Any) -> None:
        if not hasattr(type(self), name) and name not in vars(self):
            warn(f"config.{name} is no setting, and changes nothing.{suggestion(name, self)}")
        super().__setattr__(name, value)

    def __getitem__(self, key: str) -> Any:
        if key not in self:
            raise KeyError(f"config has no setting {key!r}.{suggestion(key, self)}")
        return getattr(self, key)

    def __setitem__(self, key: str, value: Any) -> None:
        setattr(self, key, value)

    def __delitem__(self, key: str) -> None:
        raise AttributeError("a setting cannot be deleted")

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and (key in vars(self) or key in vars(ManimConfig))

    def __iter__(self) -> Iterator[str]:
        names = [*ManimConfig.__annotations__, "background_color", "frame_x_radius", "frame_y_radius", *vars(self)]
        return (name for name in dict.fromkeys(names) if not name.startswith("_"))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def copy(self) -> Self:
        """Settings that start the same and change apart."""
        twin = type(self)()
        vars(twin).update(vars(self))
        return twin

    def digest_file(self, filename: str | os.PathLike[str]) -> Self:
        """Take settings from the `[CLI]` section of a file such as manim.cfg."""
        from configparser import ConfigParser, Error

        parser = ConfigParser(interpolation=None)
        try:
            with open(filename, encoding="utf-8-sig") as file:
                parser.read_file(file)
            section = parser["CLI"] if "CLI" in parser else parser.defaults()
            for key, text in section.items():
                if key not in self:
                    warn(f"{filename}: {key} is no setting, and changes nothing.{suggestion(key, self)}")
                elif text:
                    self[key] = self._parsed(key, text)
        except (Error, KeyError, ValueError) as error:
            raise ValueError(f"{filename} cannot be read: {error}") from None
        if "frame_width" not in section and not {"frame_height", "pixel_width", "pixel_height"}.isdisjoint(section):
            self.frame_width = self.frame_height * self.aspect_ratio
        return self

    def _parsed(self, key: str, text: str) -> object:
        from configparser import ConfigParser

        present = 0 if key == "seed" else self[key]
        if isinstance(present, bool):
            return ConfigParser.BOOLEAN_STATES[text.lower()]
        if key == "upto_animation_number" and float(text) < 0:
            return math.inf
        return type(present)(text) if isinstance(present, (int, float)) else text

    def load_folder(self, folder: str | os.PathLike[str]) -> None:
        """Take settings from the folder's manim.cfg, if it has one."""
        if os.path.isfile(file := os.path.join(folder, "manim.cfg")):
            self.digest_file(file)


config = ManimConfig()


@contextmanager
def tempconfig(temp: Mapping[str, Any]) -> Iterator[None]:
    """Change settings for the length of a `with` block. Changes made inside it are undone too."""
    before = dict(vars(config))
    try:
        config.update(temp)
        yield
    finally:
        vars(config).clear()
        vars(config).update(before)
