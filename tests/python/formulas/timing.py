"""Prints the CPU time that formulas and numbers take. Run it in a fresh process."""

from statistics import median
from time import process_time

from measure import corpus

import manimgx


def milliseconds(step, *arguments):
    start = process_time()
    step(*arguments)
    return 1000 * (process_time() - start)


if __name__ == "__main__":
    first = milliseconds(manimgx.MathTex, r"y = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}")
    print(f"first formula: {first:.1f} ms")
    times = [milliseconds(getattr(manimgx, kind), source) for kind, packages, source in corpus() if not packages]
    quick = sum(time < 3 for time in times)
    print(
        f"further formulas: median {median(times):.2f} ms, most {max(times):.0f} ms, {quick} of {len(times)} under 3 ms"
    )
    print(f"one seen before: {median(milliseconds(manimgx.MathTex, 'x^2 + y') for _ in range(1000)):.3f} ms")
    number = manimgx.DecimalNumber()
    print(f"set_value: {median(milliseconds(number.set_value, step / 100) for step in range(1000)):.3f} ms")
