"""Compares Manim CE's examples with its own pictures, and holds the outcome to misses.txt.

    conformance.py FOLDER    where FOLDER holds check.py and names.py

An example that fails to run, or that differs and is not listed, fails this. A listed one that matches is only pointed
out, since some depend on chance.
"""

import re
import subprocess
import sys
from pathlib import Path

suite = Path(sys.argv[1])
lines = Path(__file__).with_name("misses.txt").read_text().splitlines()
known = {line for line in lines if line and not line.startswith("#")}

command = [sys.executable, suite / "check.py", "--command", f"{sys.executable} -m manimgx"]
report = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout
print(report, end="")
differing = set(re.findall(r"^differs +(\S+):", report, re.MULTILINE))
faults = [f"{name} does not run" for name in re.findall(r"^fails +(\S+):", report, re.MULTILINE)]
faults += [f"{name} no longer matches" for name in sorted(differing - known)]
for name in sorted(known - differing):
    print(f"{name} did not differ: can it come out of misses.txt?")
if not re.search(r"^\d+ of \d+ run", report, re.MULTILINE):
    faults = ["check.py did not finish"]
if subprocess.run([sys.executable, suite / "names.py"]).returncode:
    faults.append("some of Manim CE's names are missing")
sys.exit("\n".join(faults) or None)
