"""The LaTeX document around a formula."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, Self

from ..assets import locate
from ..author import warn

_PREAMBLE = "\\usepackage[english]{babel}\n\\usepackage{amsmath}\n\\usepackage{amssymb}"


class TexTemplate:
    """A preamble whose macros, colours and packages formulas can use.

    No TeX is run, so `tex_compiler` and `output_format` make no difference: every template takes Unicode.
    """

    def __init__(
        self,
        tex_compiler: str = "latex",
        description: str = "",
        output_format: str = ".dvi",
        documentclass: str = r"\documentclass[preview]{standalone}",
        preamble: str = _PREAMBLE,
        placeholder_text: str = "YourTextHere",
        post_doc_commands: str = "",
    ) -> None:
        self.tex_compiler, self.description, self.output_format = tex_compiler, description, output_format
        self.documentclass, self.preamble = documentclass, preamble
        self.placeholder_text, self.post_doc_commands = placeholder_text, post_doc_commands
        self._body = ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TexTemplate) and vars(self) == vars(other)

    @property
    def body(self) -> str:
        """The whole document, with `placeholder_text` where a formula goes."""
        lines = [self.documentclass, self.preamble, r"\begin{document}", self.post_doc_commands]
        return self._body or "\n".join(filter(None, [*lines, self.placeholder_text, r"\end{document}"]))

    @body.setter
    def body(self, document: str) -> None:
        self._body = document

    @classmethod
    def from_file(cls, file: str | Path = "tex_template.tex", **kwargs: Any) -> Self:
        """A template whose whole document is a file."""
        template = cls(**kwargs)
        template.body = locate(file).read_text(encoding="utf-8-sig")
        return template

    def add_to_preamble(self, txt: str, prepend: bool = False) -> Self:
        """Adds lines at the end of the preamble, or at its start."""
        self._check_open()
        self.preamble = f"{txt}\n{self.preamble}" if prepend else f"{self.preamble}\n{txt}"
        return self

    def add_to_document(self, txt: str) -> Self:
        r"""Adds lines just after ``\begin{document}``."""
        self._check_open()
        self.post_doc_commands += txt
        return self

    def get_texcode_for_expression(self, expression: str) -> str:
        """The document for an expression."""
        return expression.join(self._around(None))

    def get_texcode_for_expression_in_env(self, expression: str, environment: str) -> str:
        """The document for an expression in an environment, such as ``align*`` or ``{tabular}{cc}``."""
        return expression.join(self._around(environment))

    def copy(self) -> Self:
        """A template that can be changed without changing this one."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def _check_open(self) -> None:
        if self._body:
            warn("This TexTemplate has a whole body of its own, so what is added to it has no effect.")

    def _around(self, environment: str | None) -> tuple[str, str]:
        """The document before a formula, and after it."""
        before, placeholder, after = self.body.partition(self.placeholder_text)
        if not placeholder:
            raise ValueError(f"The TexTemplate's body has no {self.placeholder_text}, to show where a formula goes.")
        if environment is None:
            return before, after
        name, _, arguments = re.sub(r"^(\\begin)?\{", "", environment).partition("}")
        if arguments.count("{") > arguments.count("}"):
            arguments += "}"
        return f"{before}\\begin{{{name}}}{arguments}\n", f"\n\\end{{{name}}}{after}"


def _with_packages(*packages: str) -> TexTemplate:
    return TexTemplate(preamble="\n".join([_PREAMBLE, *(f"\\usepackage{{{package}}}" for package in packages)]))


class TexTemplateLibrary:
    """Ready templates. All but `simple` load the physics package; Chinese works in all."""

    default = _with_packages("dsfont", "mathrsfs", "physics", "xcolor")
    ctex = default.copy().add_to_preamble(r"\usepackage{ctex}")
    default.add_to_preamble(r"\DisableLigatures{encoding = *, family = *}")
    threeb1b = default.copy()
    simple = TexTemplate()


class _FontTemplate(TexTemplate):
    """Stands for a typeface that we lack, and says so when it is used."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.description = name

    def _around(self, environment: str | None) -> tuple[str, str]:
        warn(f"TexFontTemplates.{self.description} is not available, so formulas are set in Computer Modern.")
        return super()._around(environment)


class TexFontTemplates:
    """Templates named after typefaces. Formulas are always set in Computer Modern, so each warns."""

    american_typewriter = _FontTemplate()
    antykwa = _FontTemplate()
    apple_chancery = _FontTemplate()
    auriocus_kalligraphicus = _FontTemplate()
    baskervald_adf_fourier = _FontTemplate()
    baskerville_it = _FontTemplate()
    biolinum = _FontTemplate()
    brushscriptx = _FontTemplate()
    chalkboard_se = _FontTemplate()
    chalkduster = _FontTemplate()
    comfortaa = _FontTemplate()
    comic_sans = _FontTemplate()
    droid_sans = _FontTemplate()
    droid_sans_it = _FontTemplate()
    droid_serif = _FontTemplate()
    droid_serif_px_it = _FontTemplate()
    ecf_augie = _FontTemplate()
    ecf_jd = _FontTemplate()
    ecf_skeetch = _FontTemplate()
    ecf_tall_paul = _FontTemplate()
    ecf_webster = _FontTemplate()
    electrum_adf = _FontTemplate()
    epigrafica = _FontTemplate()
    fourier_utopia = _FontTemplate()
    french_cursive = _FontTemplate()
    gfs_bodoni = _FontTemplate()
    gfs_didot = _FontTemplate()
    gfs_neoHellenic = _FontTemplate()
    gnu_freesans_tx = _FontTemplate()
    gnu_freeserif_freesans = _FontTemplate()
    helvetica_fourier_it = _FontTemplate()
    latin_modern_tw_it = _FontTemplate()
    latin_modern_tw = _FontTemplate()
    libertine = _FontTemplate()
    libris_adf_fourier = _FontTemplate()
    minion_pro_myriad_pro = _FontTemplate()
    minion_pro_tx = _FontTemplate()
    new_century_schoolbook = _FontTemplate()
    new_century_schoolbook_px = _FontTemplate()
    noteworthy_light = _FontTemplate()
    palatino = _FontTemplate()
    papyrus = _FontTemplate()
    romande_adf_fourier_it = _FontTemplate()
    slitex = _FontTemplate()
    times_fourier_it = _FontTemplate()
    urw_avant_garde = _FontTemplate()
    urw_zapf_chancery = _FontTemplate()
    venturis_adf_fourier_it = _FontTemplate()
    verdana_it = _FontTemplate()
    vollkorn_fourier_it = _FontTemplate()
    vollkorn = _FontTemplate()
    zapf_chancery = _FontTemplate()
