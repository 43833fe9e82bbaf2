// A row's results as a Markdown table.

const significant = (value) => String(Number(value.toPrecision(3)));
const megabytes = (value) => `${significant(value / 1e6)} MB`;
const milliseconds = (value) => `${significant(value)} ms`;

/** Each figure's heading and form, and whether entrants are compared by it. */
const FIGURES = {
  seconds: ["time", (value) => `${significant(value)} s`, true],
  milliseconds: ["time", milliseconds, true],
  memory: ["peak memory", megabytes, true],
  bytes: ["size", megabytes, true],
  gzipped: ["gzipped", megabytes, true],
  ssim: ["SSIM", (value) => value.toFixed(5)],
  fps: ["frames a second", significant],
  draw: ["page's thread a frame", milliseconds],
  meanDraw: ["in the mean", milliseconds],
  paint: ["worker's thread a frame", milliseconds],
  seek: ["seek", milliseconds],
  firstFrame: ["first frame", milliseconds],
  start: ["Pyodide and numpy ready", milliseconds],
  edit: ["edit", milliseconds],
  slider: ["slider", milliseconds],
};

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The median of each figure over the runs that have it. */
export function medians(runs) {
  const measured = (figure) => runs.map((run) => run[figure]).filter((value) => value !== undefined);
  const figures = Object.keys(FIGURES).filter((figure) => measured(figure).length > 0);
  return Object.fromEntries(figures.map((figure) => [figure, median(measured(figure))]));
}

/** `results` holds `{ scene, entrant, median }`; `ratios` holds pairs of entrants, the first over the second. */
export function table(title, results, ratios) {
  const figures = Object.keys(FIGURES).filter((figure) => results.some((result) => figure in result.median));
  const line = (cells) => `| ${cells.join(" | ")} |`;
  const lines = [
    line(["Scene", "Who", ...figures.map((figure) => FIGURES[figure][0])]),
    line(["---", "---", ...figures.map(() => "---:")]),
  ];
  const cells = (values, form) =>
    figures.map((figure) => (Number.isFinite(values[figure]) ? form(values[figure], figure) : ""));
  const times = (value) => `${significant(value)}×`;
  const quotients = ratios.map(() => []);
  for (const scene of new Set(results.map((result) => result.scene))) {
    const own = results.filter((result) => result.scene === scene);
    for (const { entrant, median, failure } of own) {
      const who = failure ? `${entrant} (failed)` : entrant;
      lines.push(line([scene, who, ...cells(median, (value, figure) => FIGURES[figure][1](value))]));
    }
    ratios.forEach((pair, index) => {
      const [over, under] = pair.map((name) => own.find(({ entrant }) => entrant === name));
      if (over.failure || under.failure) return;
      const compared = figures.filter((figure) => FIGURES[figure][2]);
      quotients[index].push(Object.fromEntries(compared.map((name) => [name, over.median[name] / under.median[name]])));
      lines.push(line([scene, pair.join(" ÷ "), ...cells(quotients[index].at(-1), times)]));
    });
  }
  ratios.forEach((pair, index) => {
    const all = quotients[index];
    if (all.length < 2) return;
    const mean = (figure) => all.reduce((product, values) => product * values[figure], 1) ** (1 / all.length);
    const means = Object.fromEntries(figures.map((figure) => [figure, mean(figure)]));
    lines.push(line([`geometric mean of ${all.length}`, pair.join(" ÷ "), ...cells(means, times)]));
  });
  return `### ${title}\n\n${lines.join("\n")}\n`;
}
