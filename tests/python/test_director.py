"""Loading a file of scenes, and what its author is told when it fails."""

import sys
import types

import pytest

import manimgx
from manimgx import config, director, tempconfig

HEAD = "from manim import *\nclass Film(Scene):\n    def construct(self):\n"


@pytest.fixture(autouse=True)
def fresh_config():
    with tempconfig({}):
        yield


def run(source, parameters=None):
    take = bytearray()
    director.record(director.choose(director.load_source(source), None), take.extend, parameters)
    return bytes(take)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("self.add(Circl())", "NameError: name 'Circl' is not defined. Did you mean 'Circle'?"),
        ("Square().set_colour(RED)", "Did you mean 'set_color'?"),
        ("Square().animate.shfit(UP)", "Did you mean 'shift'?"),
        ("Square(fill_opactiy=1)", "Did you mean 'fill_opacity'?"),
        ("FadeIn(Dot(), runtime=1)", "Did you mean 'run_time'?"),
        ("Dot().next_to(UP, buf=1)", "Did you mean 'buff'?"),
        ("self.play(Square())", "Square is no animation"),
        ("self.add_sound('absent')", "there is no file 'absent'"),
        ("exit(0)", "called exit()"),
        ("self.add(Dot()", "SyntaxError"),
    ],
)
def test_a_failure_names_its_cause_and_the_authors_line(line, cause):
    with pytest.raises(director.SceneError) as caught:
        run(f"{HEAD}        self.wait()\n        {line}\n")
    assert cause in caught.value.cause
    assert (caught.value.file, caught.value.line, caught.value.source_line) == ("scene.py", 5, line)


def test_a_failure_in_a_function_also_lists_its_callers():
    with pytest.raises(director.SceneError, match=r"scene.py:6: ZeroDiv.*\n.*\n  called from scene.py:4: self.play"):
        run(
            f"{HEAD}        self.play(UpdateFromAlphaFunc(Dot(), broken))\n"
            "def broken(dot, alpha):\n    1 / (alpha < 0.5)\n"
        )


def test_an_unknown_scene_lists_those_there_are():
    scenes = director.load_source(f"{HEAD}        pass\nclass Other(Film): pass\n")
    with pytest.raises(director.SceneError, match="no scene 'Flim'. The file has Film, Other. Did you mean 'Film'"):
        director.choose(scenes, "Flim")


def test_what_the_sink_raises_passes_through():
    def refuse(piece):
        raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        director.record(director.load_source(f"{HEAD}        self.wait(100)")["Film"], refuse)


def test_a_file_saved_on_windows_records_the_same_take(tmp_path):
    source = f"{HEAD}        self.add_subcaption('é')\n        self.wait()\n"
    path = tmp_path / "ma scène.PY"
    path.write_bytes(source.replace("\n", "\r\n").encode("utf-8-sig"))
    take = bytearray()
    director.record(director.load(path)["Film"], take.extend)
    assert take == run(source)


def test_a_neighbouring_module_is_read_anew_for_each_load(tmp_path):
    (tmp_path / "film.py").write_text("from manim import *\nimport sizes\nclass Film(Scene):\n    size = sizes.SIZE\n")
    for size in (1, 22):
        (tmp_path / "sizes.py").write_text(f"SIZE = {size}")
        assert director.load(tmp_path / "film.py")["Film"].size == size


def test_manims_module_paths_give_our_objects_and_an_installed_manim_is_left_alone(monkeypatch):
    monkeypatch.setitem(sys.modules, "manim", installed := types.ModuleType("manim"))
    scenes = director.load_source(
        "import manim\nfrom manim.utils.rate_functions import ease_in_sine\n"
        "from manim.utils.color.XKCD import AVOCADO\n"
        "from manim.mobject.geometry.tips import ArrowTip\nfrom manim.typing import Point3D\n"
        "class Film(manim.Scene):\n    found = ease_in_sine, AVOCADO, ArrowTip, manim.utils.color.RED\n"
    )
    ours = manimgx.rate_functions.ease_in_sine, manimgx.XKCD.AVOCADO, manimgx.ArrowTip, manimgx.RED
    assert scenes["Film"].found == ours
    assert sys.modules["manim"] is installed


def test_the_star_import_leaves_the_authors_names_alone():
    assert {"Path", "random", "math", "os", "time", "text", "paths", "Image", "Number"}.isdisjoint(manimgx.__all__)


PARAMETERS = """
from manim import *
from manimgx.parameters import Choice, Color, Number, Switch
class Film(Scene):
    sides, kind, filled, tint = Number(3, 3, 9, step=1), Choice(["a", "b"]), Switch(), Color(RED)
    def construct(self):
        print(self.sides, self.kind, self.filled, self.tint)
"""


def test_parameters_take_text_or_values(capsys):
    run(PARAMETERS)
    run(PARAMETERS, {"sides": "7", "kind": "b", "filled": True, "tint": "#00ff00"})
    assert capsys.readouterr().out == "3 a False #FC6255\n7 b True #00FF00\n"


@pytest.mark.parametrize(
    ("given", "message"),
    [({"sides": "12"}, "not between 3 and 9"), ({"kind": "c"}, "none of a, b"), ({"side": 4}, "Did you mean 'sides'")],
)
def test_a_wrong_parameter_is_named(given, message):
    with pytest.raises(director.SceneError, match=message):
        run(PARAMETERS, given)


def test_manim_cfg_is_read_as_saved_on_windows(tmp_path):
    text = (
        "[CLI]\r\npixel_width = 1080\r\npixel_height = 1080\r\nbackground_color = #102030\r\nsave_last_frame = yes\r\n"
    )
    (tmp_path / "manim.cfg").write_bytes(text.encode("utf-8-sig"))
    config.load_folder(tmp_path)
    assert (config.frame_width, config.background_color.to_hex(), config["save_last_frame"]) == (8, "#102030", True)
