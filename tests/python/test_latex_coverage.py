"""Every command that we define typesets, and a corpus of formulas looks as it does under TeX."""

import importlib.util
import warnings
from pathlib import Path

import numpy as np

import manimgx
from manimgx.formula.engine import FormulaError, latex_press

location = importlib.util.spec_from_file_location("measure", Path(__file__).parent / "formulas/measure.py")
measure = importlib.util.module_from_spec(location)
location.loader.exec_module(measure)

# A use of each command that cannot simply be followed by groups.
USES = {
    "usepackage RequirePackage": "_{bm}",
    "renewcommand DeclareRobustCommand DeclareMathOperator": r"_{\a}{x}\a",
    "gdef": r"_\a{x}\a",
    "DeclarePairedDelimiter": r"_{\a}{[}{]}\a{x}",
    "renewenvironment": r"_{a}{x}{y}\begin{a}\end{a}",
    "setlength": r"_{\fboxsep}{1pt}",
    "begingroup endgroup": r"\begingroup x\endgroup",
    "bgroup egroup": r"\bgroup x\egroup",
    "( )": r"\text{\(x\)}",
    "[ ]": r"\text{\[x\]}",
    "kern mkern hskip mskip vskip above": "x_2pt y",
    "hspace mspace vspace raisebox parbox resizebox fontsize rule": "_{2pt}{2pt}{x}",
    "fontfamily": "_{cmss}",
    "limits nolimits displaylimits": r"\sum_^x",
    "middle": r"\left(x_|y\right)",
    "genfrac": "_(){1pt}{}xy",
    "sideset": r"_{^a}{^b}\sum",
    "hline toprule midrule bottomrule": r"\begin{array}{c}_ x\end{array}",
    "cline": r"\begin{array}{c}_{1-1} x\end{array}",
    "multicolumn": r"\begin{array}{cc}_{2}{c}{x}\end{array}",
    "color textcolor mathcolor colorbox fcolorbox colorlet": "_{red}{blue}{x}",
    "definecolor": "_{a}{gray}{.5}",
}


def use_of(command):
    if command.startswith("begin:"):
        name = command.removeprefix("begin:")
        argument = {"array": "{c}", "tabular": "{c}", "subarray": "{c}", "minipage": "{2cm}"}.get(name, "{1}{1}")
        item = r"\item " * (name in ("itemize", "enumerate", "description"))
        return rf"\begin{{{name}}}{argument}{item}x\end{{{name}}}"
    for names, use in USES.items():
        if command in names.split():
            return use.replace("_", f"\\{command} ")
    return f"\\{command}" + ("(" if command.lower().rstrip("lrm") in ("big", "bigg") else "{1}" * 5)


def test_every_command_typesets():
    commands, failures = latex_press().typesetter.commands(), {}
    assert len(commands) > 1100
    with warnings.catch_warnings(action="ignore"):
        for command in commands:
            try:
                manimgx.SingleStringMathTex(use_of(command))
            except FormulaError as error:
                try:
                    manimgx.SingleStringMathTex(use_of(command), tex_environment=None)
                except FormulaError:
                    failures[command] = str(error)
    assert not failures


def difference(formula, expected):
    """The furthest that a glyph's centre or size is from TeX's, and the relative error of the width."""
    found = measure.measure(manimgx, *formula)
    if len(found["glyphs"]) != len(expected["glyphs"]):
        return np.inf, np.inf
    worst = np.abs(np.subtract(found["glyphs"], expected["glyphs"])).max() / 1000
    return worst, abs(found["size"][0] / expected["size"][0] - 1)


def test_the_corpus_agrees_with_tex():
    reference = measure.reference()
    differences = {formula[2]: difference(formula, reference[formula[2]]) for formula in measure.corpus()}
    assert len(differences) >= 300
    # A glyph within a third of an em of its twin, and as large, is in the same place in the order.
    assert not [source for source, (worst, width) in differences.items() if worst > 0.15 or width > 0.03]
    assert np.mean([worst <= 0.01 for worst, _ in differences.values()]) >= 0.95
