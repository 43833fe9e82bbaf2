// The site's films: every scene in films/, then two of the benchmarks.
// A film's docstring is "Title: what it shows." Its file's name is its name in links.

const takes = import.meta.glob<string>(["../films/*.py", "../../tests/bench/scenes/{warp,swarm}.py"], {
  eager: true,
  import: "default",
});
const sources = import.meta.glob<string>(["../films/*.py", "../../tests/bench/scenes/{warp,swarm}.py"], {
  eager: true,
  import: "default",
  query: "?raw",
});

export interface Film {
  name: string;
  title: string;
  blurb: string;
  take: string;
  source: string;
}

const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
const isBenchmark = (path: string) => path.includes("/bench/");

export const films: Film[] = Object.entries(sources)
  .sort(([a], [b]) => Number(isBenchmark(a)) - Number(isBenchmark(b)))
  .map(([path, source]) => {
    const name = path.slice(path.lastIndexOf("/") + 1, -".py".length);
    const [, title = name, blurb = ""] = source.match(/^"""([^:]+): (.*?)"""/s) ?? [];
    return {
      name,
      title: isBenchmark(path) ? capital(name) : title,
      blurb: capital(blurb),
      take: takes[path] as string,
      source,
    };
  });
