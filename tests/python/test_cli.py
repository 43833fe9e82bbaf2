import json
import os
import pty
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from decoders import decode, probe

SCENES = """\
from manim import *

class Move(Scene):
    def construct(self):
        self.play(Square(fill_opacity=1).animate.shift(RIGHT), run_time=0.4)
        self.next_section("Rest")
        self.wait(0.2)

class Picture(Scene):
    def construct(self):
        self.add(Circle())
"""
FAILING = """\
from manim import *

class Broken(Scene):
    def construct(self):
        self.play(Square().animate.shift(RIGHT))
        1 / 0
"""
COMMAND = [sys.executable, "-m", "manimgx"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("scenes.py").write_text(SCENES)


def manimgx(line, status=0, **options):
    arguments = line.split() if isinstance(line, str) else line
    run = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=120, check=False, **options)
    assert run.returncode == status, run.stderr
    return run.stderr if status else run.stdout


def files():
    return sorted(str(path) for path in Path().rglob("*") if "__pycache__" not in path.parts and path.suffix != ".py")


def test_the_default_is_1080p_at_60_and_a_take_gives_its_scenes_video():
    assert "Wrote a.mp4 (1920x1080" in manimgx("render scenes.py Move -o a.mp4")
    manimgx(["render", "scenes.py", "Move", "-o", "mes films/Été.TAKE"])
    report = json.loads(manimgx(["render", "mes films/Été.TAKE", "-o", "b.mp4", "--json"]))
    assert (report["frames"], report["fps"]) == (37, 60)
    assert Path("a.mp4").stat().st_size == pytest.approx(report["size"], rel=0.02)


@pytest.mark.parametrize(
    ("line", "written", "size"),
    [
        ("-ql scenes.py Move", "media/videos/scenes/480p15/Move.mp4", (854, 480)),
        ("scenes.py -qm Move -o named --disable_caching", "media/videos/scenes/720p30/named.mp4", (1280, 720)),
        ("-sql scenes.py Move --media_dir out", "out/images/scenes/Move.png", (854, 480)),
        ("-t -r 90,160 scenes.py Move", "media/videos/scenes/160p60/Move.mov", (90, 160)),
        ("--format gif -r 64,36 --fps 10 scenes.py Move", "media/videos/scenes/36p10/Move.gif", (64, 36)),
        ("--format png-sequence -r 64,36 --fps 1 scenes.py Move", "media/images/scenes/Move0001.png", (64, 36)),
        ("-ql --save_sections scenes.py Move", "media/videos/scenes/480p15/sections/Move_0001_Rest.mp4", (854, 480)),
    ],
)
def test_manims_flags_put_files_where_manim_does(line, written, size):
    manimgx(line)
    stream = probe(written)["streams"][0]
    assert (stream["width"], stream["height"]) == size


def test_all_scenes_and_one_that_plays_nothing_is_a_picture():
    manimgx("-aql scenes.py")
    made = [name for name in files() if Path(name).is_file()]
    assert made == ["media/images/scenes/Picture.png", "media/videos/scenes/480p15/Move.mp4"]


def test_n_picks_plays():
    manimgx("scenes.py Move -n 0,0 -r 64x36 --fps 10 -o a.mp4")
    assert len(decode("a.mp4", 10)) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for xdg-open")
def test_p_opens_the_file(tmp_path):
    os.mkfifo("opened")
    Path("xdg-open").write_text('#!/bin/sh\necho "$1" > opened\n')
    Path("xdg-open").chmod(0o755)
    manimgx("-pql scenes.py Move -o a.mp4", env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"})
    assert Path("opened").read_text() == f"{tmp_path / 'a.mp4'}\n"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("render missing.py -o a.mp4", ["missing.py"]),
        ("render missing.take -o a.mp4", ["missing.take: No such file"]),
        ("render scenes.py Mov -o a.mp4", ["Mov", "Move", "Picture"]),
        ("render scenes.py Move -o a.avi", ["a.avi", ".mp4"]),
        ("render scenes.py Move -o a.png --at 5", ["5 s", "0.6 s"]),
        ("render scenes.py -a -o a.mp4", ["2 scenes"]),
        ("render scenes.py Move --format webm", ["WebM"]),
    ],
)
def test_a_mistake_gets_a_plain_message(line, words):
    message = manimgx(line, 1)
    assert all(word in message for word in words)
    assert "Traceback" not in message
    assert not files()


@pytest.mark.parametrize("output", ["a.mp4", "a.png"])
def test_a_damaged_take_gets_one_line(output):
    manimgx("scenes.py Move -o good.take")
    good = Path("good.take").read_bytes()
    flipped = good[:100] + bytes([good[100] ^ 1]) + good[101:]
    for data, words in [(good[:-9], "cut short"), (flipped, "damaged"), (b"<html>" * 9, "not a manimgx take")]:
        Path("bad.take").write_bytes(data)
        [message] = manimgx(f"render bad.take -o {output} -r 64x36", 1).splitlines()
        assert message.startswith("bad.take: ")
        assert words in message
    assert files() == ["bad.take", "good.take"]


@pytest.mark.parametrize("output", ["a.mp4", "a.take"])
def test_a_failing_scene_shows_its_line_and_leaves_the_earlier_output(output):
    Path("broken.py").write_text(FAILING)
    Path(output).write_text("earlier")
    message = manimgx(f"broken.py -ql -o {output}", 1)
    assert all(word in message for word in ("broken.py", "6", "1 / 0", "ZeroDivisionError"))
    assert (files(), Path(output).read_text()) == ([output], "earlier")


@pytest.mark.parametrize("output", ["a.mp4", "a.take", "a.png"])
def test_a_disk_with_no_room_leaves_the_earlier_output(output):
    Path(output).write_text("earlier")

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    message = manimgx(f"scenes.py Move -ql -o {output}", 1, preexec_fn=no_room)
    assert message == f"{Path(output).resolve()}: File too large.\n"
    assert (files(), Path(output).read_text()) == ([output], "earlier")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_the_earlier_output(stop):
    Path("long.py").write_text(FAILING.replace("RIGHT))", "RIGHT), run_time=3000)").replace("1 / 0", "pass"))
    Path("a.mp4").write_text("earlier")
    terminal, far_end = pty.openpty()
    with subprocess.Popen([*COMMAND, "long.py", "-qm", "-o", "a.mp4"], stderr=far_end) as process:
        os.close(far_end)
        shown = b""
        while b"% of 3000.0 s" not in shown:
            shown += os.read(terminal, 1000)
        process.send_signal(stop)
    os.close(terminal)
    assert process.returncode == 130
    assert (files(), Path("a.mp4").read_text()) == (["a.mp4"], "earlier")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_ends_a_native_call_that_would_not_return(stop):
    # Nothing hears a signal within this sum, which never lets go of the interpreter.
    Path("stuck.py").write_text(FAILING.replace("1 / 0", "print(flush=True) or sum(range(10**15))"))
    Path("a.mp4").write_text("earlier")
    command = [*COMMAND, "stuck.py", "-ql", "-o", "a.mp4"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            process.stdout.readline()
            time.sleep(0.1)
            process.send_signal(stop)
            assert (process.wait(60), process.stderr.read()) == (130, "Interrupted.\n")
        finally:
            process.kill()
    assert (files(), Path("a.mp4").read_text()) == (["a.mp4"], "earlier")


def test_a_video_given_as_the_scene_is_refused():
    assert "a.MP4 is neither a scene's .py nor a .take" in manimgx("render a.MP4", 1)


def test_a_scene_may_end_processes_of_its_own():
    Path("forks.py").write_text("""\
import multiprocessing, time
from manim import *

class Forks(Scene):
    def construct(self):
        child = multiprocessing.get_context("fork").Process(target=time.sleep, args=[60])
        child.start()
        time.sleep(0.2)
        child.terminate()
        time.sleep(1.2)
""")
    assert subprocess.run([*COMMAND, "forks.py", "-o", "a.take"], capture_output=True).returncode == 0


def test_inspect_tells_the_timeline_and_what_is_wrong_with_the_text():
    Path("talk.py").write_text("""\
from manim import *

class Talk(Scene):
    def construct(self):
        print("noise")
        title = Text("Title")
        self.add(title, Text("Clear").to_edge(UP))
        self.wait(0.5)
        self.next_section("Trouble")
        self.play(FadeIn(Text("Over").shift(0.1 * UP)), FadeIn(Text("Edge").move_to(7 * RIGHT)))
        self.wait()
""")
    facts = json.loads(manimgx("inspect talk.py --json --storyboard board.png"))
    assert [(play["start"], play["end"], play["line"]) for play in facts["plays"]] == [
        (0, 0.5, 8),
        (0.5, 1.5, 10),
        (1.5, 2.5, 11),
    ]
    assert facts["sections"][-1] == {"start": 0.5, "name": "Trouble"}
    assert facts["problems"] == [
        {"kind": "overlap", "time": 1.5, "texts": ["Title", "Over"], "line": 10},
        {"kind": "cut off", "time": 1.5, "texts": ["Edge"], "line": 10},
    ]
    assert decode("board.png").shape == (1, 320, 1488, 4)
    assert 'At 1.50 s (line 10): "Title" overlaps "Over".' in manimgx("inspect talk.py")
    manimgx("inspect talk.py --strict", 1)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("marked.py", lambda text: text.encode("utf-8-sig")),
        ("windows.py", lambda text: text.replace("\n", "\r\n").encode()),
        ("latin.py", lambda text: f"# coding: latin-1\n{text}".encode("latin-1")),
        ("mes scènes/Été 1.PY", str.encode),
    ],
)
def test_a_scene_file_as_editors_save_it_gives_the_same_picture(name, data):
    text = 'from manim import *\n\nclass Café(Scene):\n    def construct(self):\n        self.add(Text("""é\nß"""))\n'
    Path(name).parent.mkdir(exist_ok=True)
    for file, content, output in [("clean.py", text.encode(), "clean.png"), (name, data(text), "other.PNG")]:
        Path(file).write_bytes(content)
        manimgx([file, "Café", "-r", "160x90", "-o", output])
    assert Path("other.PNG").read_bytes() == Path("clean.png").read_bytes()


def test_a_take_is_rendered_without_the_catalogue():
    manimgx("scenes.py Move -o a.take")
    code = "import sys, manimgx.cli; manimgx.cli.main('a.take -r 64x36 -o a.mp4'.split()); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert Path("a.mp4").exists()
    assert not {"manimgx.mobject", "manimgx.geometry", "manimgx.scene"} & set(modules)


def test_any_part_of_the_package_can_be_imported_first():
    code = """
import importlib, pkgutil, sys, manimgx
for part in sorted({part.name for part in pkgutil.iter_modules(manimgx.__path__)} - {"__main__", "browser"}):
    for name in [name for name in sys.modules if name.startswith("manimgx") and "_engine" not in name]:
        del sys.modules[name]
    importlib.import_module(f"manimgx.{part}")
assert "Circle" in dir(sys.modules["manimgx"])
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_help_is_enough_to_start():
    assert "manimgx render scene.py -o film.mp4" in manimgx("--help")
    assert "--constant-rate" in manimgx("render --help")
