"""Examples in Sphinx and MkDocs: what is recorded, when it is recorded again, and how a failure is told."""

import io
import os
import shutil
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from PIL import Image
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from manimgx.embed.archive import Archive
from manimgx.embed.example import Example
from manimgx.embed.mkdocs import Plugin
from manimgx.failure import SceneError


def swatch(colour="PURE_BLUE", then="self.wait()"):
    return f"""class Swatch(Scene):
    def construct(self):
        self.add(Square(4, color={colour}, fill_opacity=1))
        {then}
"""


def centre(path):
    picture = Image.open(path).convert("RGB")
    return picture.getpixel((picture.width // 2, picture.height // 2))


def fetch(root, code, line=5, timeout=120, **options):
    return Archive(root / "cache", root, timeout).fetch(Example(root / "page.rst", line, code, None, options))


def test_a_film_is_recorded_again_only_when_what_it_read_changes(tmp_path, capfd):
    root = tmp_path / "mes pagés"
    root.mkdir()
    (root / "palette.py").write_text("COLOURS = ['#ff0000', '#00ff00']")
    (root / "choice.txt").write_text("0")
    code = "from palette import COLOURS\nprint('ran')\n" + swatch("COLOURS[int(open('choice.txt').read())]")

    def outcome(root, line=5):
        return centre(fetch(root, code, line).poster), "ran" in capfd.readouterr().out

    assert outcome(root) == ((255, 0, 0), True)
    (root / "other.rst").write_text("Prose.")
    assert outcome(shutil.copytree(root, tmp_path / "elsewhere"), line=50) == ((255, 0, 0), False)
    (root / "choice.txt").write_text("1")
    assert outcome(root) == ((0, 255, 0), True)
    (root / "palette.py").write_text("COLOURS = ['#ff0000', '#0000ff']")
    assert outcome(root) == ((0, 0, 255), True)
    (root / "manim.cfg").write_text("[CLI]\nframe_rate = 30")
    assert outcome(root) == ((0, 0, 255), True)
    assert not list(root.rglob("__pycache__"))


def test_a_changed_picture_is_noticed(tmp_path):
    for colour in ((255, 0, 0), (0, 255, 0)):
        Image.new("RGB", (200, 200), colour).save(tmp_path / "logo.png")
        assert centre(fetch(tmp_path, swatch(then="self.add(ImageMobject('logo'))")).poster) == colour


def test_a_file_that_typst_reads_is_noticed(tmp_path):
    code = swatch(then="""self.add(Typst('#include "box.typ"').scale(9))""")
    for name, colour in (("#ff0000", (255, 0, 0)), ("#00ff00", (0, 255, 0))):
        (tmp_path / "box.typ").write_text(f'#square(fill: rgb("{name}"))')
        assert centre(fetch(tmp_path, code).poster) == colour


def test_a_file_saved_while_its_scene_runs_is_noticed(tmp_path):
    (tmp_path / "ink.txt").write_text("#ff0000")
    code = "import os\n" + swatch("open('ink.txt').read()", then="""os.system("printf '#00ff00' > ink.txt")""")
    assert [centre(fetch(tmp_path, code).poster) for _ in range(2)] == [(255, 0, 0), (0, 255, 0)]


def test_builds_share_a_cache(tmp_path):
    with ThreadPoolExecutor() as builds:
        first, same, other = builds.map(lambda ink: fetch(tmp_path, swatch(ink)), ["PURE_RED", "PURE_RED", "PURE_BLUE"])
    assert first == same and (centre(first.poster), centre(other.poster)) == ((255, 0, 0), (0, 0, 255))
    assert sorted(path.suffix for path in (tmp_path / "cache").iterdir()) == sorted([".json", ".png", ".take"] * 2)


def test_only_films_that_are_long_unused_are_pruned(tmp_path):
    used, unused = fetch(tmp_path, swatch("PURE_RED")), fetch(tmp_path, swatch("PURE_BLUE"))
    (notes := tmp_path / "cache/notes.json").write_text("{}")
    for path in (tmp_path / "cache").iterdir():
        os.utime(path, (0, 0))
    fetch(tmp_path, swatch("PURE_RED"))
    Archive(tmp_path / "cache", tmp_path, 1).prune()
    assert all(path.exists() for path in (used.take, used.poster, notes))
    assert not unused.take.exists() and len([*(tmp_path / "cache").iterdir()]) == 4


def test_the_poster_is_not_an_empty_ending_but_a_last_frame_is(tmp_path):
    code = swatch(then="self.wait(); self.play(FadeOut(*self.mobjects))")
    assert centre(fetch(tmp_path, code).poster) == (0, 0, 255)
    still = fetch(tmp_path, code, save_last_frame=None, quality="low")
    assert (still.is_still, still.size, centre(still.poster)) == (True, (854, 480), (0, 0, 0))


def test_parameters_are_set(tmp_path):
    declared = "(Scene):\n    tint = Color(BLUE)"
    code = "from manimgx.parameters import Color\n" + swatch("self.tint").replace("(Scene):", declared)
    assert centre(fetch(tmp_path, code, set="tint=#ff0000").poster) == (255, 0, 0)


@pytest.mark.parametrize(
    ("code", "options", "message"),
    [
        ("x = 1", {}, "page.rst:5: the file has no scene"),
        ("x = 1\nclass (", {}, "page.rst:6: SyntaxError"),
        ("while True: pass", {"timeout": 0.5}, "page.rst:5: the scene was still running after 0.5 seconds"),
        ("import os; os._exit(3)", {}, "page.rst:5: Python ended with status 3"),
        ("", {"hide_sorce": None}, "Did you mean 'hide_source'"),
        ("", {"quality": "best"}, "quality must be one of low"),
    ],
)
def test_failures_name_the_page(tmp_path, code, options, message):
    with pytest.raises(SceneError, match=message):
        fetch(tmp_path, code, **options)


def directive(code, *options):
    return ".. manim:: Swatch\n" + textwrap.indent("\n".join([*options, "", code]), "   ") + "\n"


def sphinx(root, page, builder="html", **settings):
    (root / "conf.py").write_text("extensions = ['manimgx.embed.sphinx']")
    if page:
        (root / "index.rst").write_bytes(f"\ufeffTitle\n=====\n\n{page}".replace("\n", "\r\n").encode())
    warnings = io.StringIO()
    with docutils_namespace():
        out, trees = root / "_build" / builder, root / "_build/trees"
        app = Sphinx(root, root, out, trees, builder, status=None, warning=warnings, **settings)
        app.build()
    return app.statuscode, warnings.getvalue()


def test_sphinx_takes_manims_options(tmp_path):
    doctest = ">>> " + swatch().strip().replace("\n", "\n... ")
    page = ".. py:class:: shapes.Square\n\n" + directive(doctest, ":no_autoplay:", ":ref_classes: Square")
    page += directive(swatch("PURE_RED"), ":save_last_frame:", ":hide_source:")
    assert sphinx(tmp_path, page) == (0, "")
    html = (tmp_path / "_build/html/index.html").read_text()
    assert html.count("<manimgx-player") == 1 and html.count("_images/") >= 4
    assert 'id="swatch"' in html and 'href="#shapes.Square" title' in html
    assert "PURE_BLUE" in html and "PURE_RED" not in html and "autoplay" not in html and "&gt;&gt;&gt;" not in html
    assert sphinx(tmp_path, None, "latex") == (0, "")
    assert {centre(path) for path in (tmp_path / "_build/latex").glob("*.png")} == {(255, 0, 0), (0, 0, 255)}


def test_sphinx_fails_with_the_authors_line_each_time(tmp_path):
    for page in (directive(swatch("BLEU"), ":quality: low"), None):
        status, warnings = sphinx(tmp_path, page)
        assert status == 1 and "index.rst:9: NameError" in warnings and "color=BLEU" in warnings
    assert sphinx(tmp_path, None, tags=["skip-manim"]) == (0, "")


def test_sphinx_reads_a_page_again_when_a_neighbour_changes(tmp_path):
    for colour, page in (("#ff0000", directive("import tint\n" + swatch("tint.IT"))), ("#00ff00", None)):
        (tmp_path / "tint.py").write_text(f"IT = {colour!r}")
        assert sphinx(tmp_path, page) == (0, "")
    assert (0, 255, 0) in {centre(path) for path in (tmp_path / "_build/html/_images").glob("*.png")}


def test_sphinx_reads_a_page_again_only_when_a_file_that_was_looked_for_appears(tmp_path, capfd):
    def runs(page=None):
        assert sphinx(tmp_path, page, parallel=2) == (0, "")
        return "ran" in capfd.readouterr().out

    assert runs(directive("print('ran')\n" + swatch())) and not runs()
    (tmp_path / "manim.cfg").write_text("[CLI]\nframe_rate = 30")
    assert runs()


def mkdocs(root, page):
    (root / "docs").mkdir()
    (root / "docs/index.md").write_bytes(f"\ufeff{page}".replace("\n", "\r\n").encode())
    (root / "mkdocs.yml").write_text("site_name: Test\nmarkdown_extensions: [admonition]")
    config = load_config(str(root / "mkdocs.yml"))
    config.plugins["manimgx"] = plugin = Plugin()
    plugin.load_config({})
    build(config)
    return (root / "site/index.html").read_text()


def test_mkdocs_finds_blocks_but_not_quoted_ones(tmp_path):
    nested = textwrap.indent(f"~~~manim Swatch hide_source slides\n{swatch()}~~~\n", "    ")
    html = mkdocs(tmp_path, f"````markdown\n```manim\nquoted\n```\n````\n\n!!! note\n\n{nested}")
    assert html.count("<manimgx-player") == 1 and " slides " in html
    assert "```manim\nquoted" in html and "PURE_BLUE" not in html
    assert html.index("admonition note") < html.index("<manimgx-player")


def test_mkdocs_fails_with_the_authors_line(tmp_path, caplog):
    with pytest.raises(Abort):
        mkdocs(tmp_path, f"---\ntitle: T\n---\n\nProse.\n\n```manim\n{swatch('BLEU')}```\n\nMore.\n\n")
    assert "index.md:10: NameError" in caplog.text
