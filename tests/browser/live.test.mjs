// Python in the page, through a real Pyodide. The tests share a page, and so its workers, as a page's players do.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { PNG } from "pngjs";
import {
  breakOff,
  launch,
  pictureAt,
  pixels,
  recorded,
  root,
  site,
  snippets,
  squareScene,
  web,
  writeFiles,
} from "./harness.mjs";

const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

let browser, server, page;

/** The first download of this font breaks off. */
const FONT = "assets/fonts/NotoSansHebrew-Regular.ttf";
let fontRequests = 0;
function serveFont(_, response) {
  const font = readFileSync(join(web, FONT));
  if (fontRequests++ === 0) breakOff(response, font.subarray(0, 1000));
  else response.end(font);
}

before(async () => {
  browser = await launch();
  server = await site({ [`/web/${FONT}`]: serveFont }, { headers: { "content-security-policy": POLICY } });
  page = await browser.newPage();
  await page.goto(server.page(""));
});

after(async () => {
  await browser.close();
  server.close();
});

let count = 0;

/** Adds a player with these properties, which keeps what it `printed` and the `faults` that it fired. */
async function add({ script, ...properties }) {
  const id = `player-${count++}`;
  await page.evaluate(
    ([properties, script]) => {
      const player = Object.assign(document.createElement("manimgx-player"), properties, { printed: "", faults: [] });
      player.addEventListener("print", ({ detail }) => (player.printed += detail));
      player.addEventListener("error", ({ message, filename, lineno }) =>
        player.faults.push({ message, filename, lineno }),
      );
      if (script) player.append(Object.assign(document.createElement("script"), { type: "text/python", text: script }));
      document.body.prepend(player);
    },
    [{ id, width: 320, ...properties }, script],
  );
  return page.locator(`#${id}`);
}

const centre = async (player) => (await pictureAt(player, 0.5)).at(0.5, 0.5);

async function faultOf(player) {
  await page.waitForFunction((element) => element.faults.length > 0, await player.elementHandle());
  return player.evaluate((element) => element.faults[0]);
}

/** Sets a player's source, and waits until the new take is on screen. */
const edit = (player, source) =>
  player.evaluate((element, source) => {
    element.source = source;
    return new Promise((shown) => element.addEventListener("takechange", () => shown(), { once: true }));
  }, source);

const files = (contents) => writeFiles(server.folder, contents);

test("a child script plays though it is indented, and its prints reach the page", async () => {
  const source = squareScene("PURE_RED", { before: 'print("π </script><b>")' });
  const player = await add({ script: `\n${source.replace(/^/gm, "      ")}` });
  assert.deepEqual(await centre(player), RED);
  assert.equal(await player.evaluate((element) => element.printed), "π </script><b>\n");
});

test("a scene of shapes loads no font, no Typst and no other layer", () => {
  const later = /fonts\/|typeset|networkx|pygments|micropip|-rest/;
  assert.deepEqual(
    server.requests.filter(({ path }) => later.test(path)),
    [],
  );
});

test("an edit keeps the place", async () => {
  const player = await add({ source: squareScene("PURE_RED") });
  await pictureAt(player, 0.75);
  await edit(player, squareScene("PURE_BLUE"));
  assert.deepEqual((await pixels(player)).at(0.5, 0.5), BLUE);
  assert.equal(await player.evaluate((element) => element.currentTime), 0.75);
});

test("a file's scenes can be chosen", async () => {
  const source = squareScene("PURE_RED", { name: "First" }) + squareScene("PURE_GREEN", { name: "Second" });
  const [first, second] = [await add({ source }), await add({ source, scene: "Second" })];
  assert.deepEqual([await centre(first), await centre(second)], [RED, GREEN]);
  assert.deepEqual(await first.evaluate((element) => element.scenes), ["First", "Second"]);
  assert.match((await faultOf(await add({ source, scene: "Third" }))).message, /Third.*First.*Second/s);
});

test("modules and files load relative to the scene, as Windows saves them too", async () => {
  const before = "from palette.inks import INK\nimport local\nprint(local.WORD, open('../notes.txt').read())";
  files({
    "mes scènes/one/a film.py": `\ufeff${squareScene("INK", { before }).replaceAll("\n", "\r\n")}`,
    "mes scènes/one/local.py": "WORD = 'one'",
    "mes scènes/one/palette/__init__.py": "",
    "mes scènes/one/palette/inks.py": "INK = '#00ff00'",
    "mes scènes/notes.txt": "above",
    "two/film.py": squareScene("local.WORD", { before: "import local" }),
    "two/local.py": "WORD = '#0000ff'",
  });
  const one = await add({ src: "/mes scènes/one/a film.py" });
  assert.deepEqual(await centre(one), GREEN);
  assert.equal(await one.evaluate((element) => element.printed), "one above\n");
  assert.deepEqual(await centre(await add({ src: "/two/film.py" })), BLUE, "a module of the same name is its own");
});

test("pictures, fonts and every kind of text are drawn", async () => {
  const image = Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([...BLUE, 255]) });
  files({
    "media/dot.png": PNG.sync.write(image),
    "media/box.svg": '<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9" fill="#0f0"/></svg>',
    "media/own.ttf": readFileSync(join(root, "fonts/NotoSerif-Regular.ttf")),
    "media/film.py": `from manim import *
class Media(Scene):
    def construct(self):
        self.add(ImageMobject("dot").scale_to_fit_height(2).shift(4 * LEFT), SVGMobject("box.svg").shift(4 * RIGHT))
        with register_font("own.ttf"):
            own = Text("ab", font="Noto Serif")
        code = Code(code_string="x = 1", language="python")
        print(len(Text("漢字")), len(MarkupText("<b>abc</b>")), len(own), len(MathTex("a+b")[0]), code.width > 0)
        self.wait()`,
  });
  const player = await add({ src: "/media/film.py" });
  const { at } = await pictureAt(player, 0.5);
  assert.deepEqual([at(0.22, 0.5), at(0.78, 0.5)], [BLUE, GREEN]);
  assert.equal(await player.evaluate((element) => element.printed), "2 3 2 3 True\n");
});

test("a sound loads relative to the scene", async () => {
  const header = Buffer.from(
    "524946466400000057415645666d74201000000001000100401f0000401f0000010008006461746140000000",
    "hex",
  );
  files({
    "sound/click.wav": Buffer.concat([header, Buffer.alloc(64, 200)]),
    "sound/film.py": squareScene("RED").replace("self.wait()", 'self.add_sound("click"); self.wait()'),
  });
  const player = await add({ src: "/sound/film.py", controls: true, width: 640 });
  await recorded(player);
  await player.getByRole("button", { name: "Mute" }).waitFor();
});

const TUNABLE = `from manim import *
from manimgx.parameters import Choice, Color, Number, Switch
class Tunable(Scene):
    side, tint, shape, filled = Number(1, min=1, max=6), Color(PURE_RED), Choice(["Square", "Circle"]), Switch(True)
    def construct(self):
        print(self.side, self.shape, self.filled)
        self.add(Square(self.side, color=self.tint, fill_opacity=1))
        self.wait()`;

test("each kind of parameter has a labelled control, and a change keeps the place", async () => {
  const player = await add({ source: TUNABLE, controls: true, width: 640 });
  assert.deepEqual((await pictureAt(player, 0.75)).at(0.35, 0.5), [0, 0, 0]);
  await player.getByRole("slider", { name: "side" }).fill("6");
  await player.getByRole("combobox", { name: "shape" }).selectOption("Circle");
  await player.getByLabel("tint").fill("#0000ff");
  await player.getByRole("switch", { name: "filled" }).uncheck();
  await page.waitForFunction((element) => element.printed.endsWith("6.0 Circle False\n"), await player.elementHandle());
  while ((await pixels(player)).at(0.35, 0.5).join() !== BLUE.join()) await page.waitForTimeout(50);
  assert.equal(await player.evaluate((element) => element.currentTime), 0.75);
  await player.evaluate((element) => element.remove());
});

test("the manual's scripts run", async () => {
  const [editing, tuning, directing] = snippets("docs/live-python.md", "js");
  files({
    "manual.js": `${directing.match(/^import .*/)[0].replace("@manimgx/player", "/web/player.js")}
      export function edit(player, editor, log) { ${editing}${tuning} }
      export function record({ source, progress, scenes, bytes, print, error, done, stopButton }) {
        ${directing.replace(/^import .*/, "")}
      }`,
  });
  const player = await add({});
  const size = await player.evaluate(async (element, text) => {
    const { edit, record } = await import("/manual.js");
    edit(element, { text }, document.createElement("pre"));
    const [pieces, ignore] = [[], () => {}];
    const listener = { progress: ignore, scenes: ignore, print: ignore, bytes: (piece) => pieces.push(piece) };
    await new Promise((done, error) => record({ ...listener, source: text, error, done, stopButton: {} }));
    return new Blob(pieces).size;
  }, TUNABLE);
  assert.ok(size > 100);
  assert.deepEqual(await centre(player), GREEN);
});

test("an error names the author's line, in a sibling module too", async () => {
  const own = await faultOf(await add({ source: squareScene("MAUVISH") }));
  assert.match(own.message, /NameError.*MAUVISH/s);
  assert.deepEqual([own.filename, own.lineno], ["scene.py", 5]);
  assert.doesNotMatch(own.message, /\/site\//);
  files({ "bad/film.py": "import part", "bad/part.py": "\n1 / 0" });
  const { filename, lineno } = await faultOf(await add({ src: "/bad/film.py" }));
  assert.deepEqual([filename, lineno], ["part.py", 2]);
  assert.equal((await faultOf(await add({ source: "x = 1\nclass (:" }))).lineno, 2);
});

test("an import installs nothing, and `packages` does", async () => {
  const source = squareScene("extra.INK", { before: "import extra" });
  assert.match((await faultOf(await add({ source }))).message, /No module named 'extra'.*`packages`/);
  const wheel = {
    "extra.py": "INK = '#00ff00'",
    "extra-1.0.dist-info/METADATA":
      "Metadata-Version: 2.1\nName: extra\nVersion: 1.0\nRequires-Dist: manim>=0.18\nRequires-Dist: numpy\n",
    "extra-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "extra-1.0.dist-info/RECORD": "",
  };
  const entries = Object.entries(wheel).map(([path, text]) => [path, strToU8(text)]);
  files({ "extra-1.0-py3-none-any.whl": zipSync(Object.fromEntries(entries)) });
  assert.deepEqual(await centre(await add({ source, packages: "extra-1.0-py3-none-any.whl" })), GREEN);
  const absent = await faultOf(await add({ source, packages: "absent-1.0-py3-none-any.whl" }));
  assert.match(absent.message, /Could not install .*absent/);
});

test("the rest of Python's library, numpy's and the dependencies load when they are imported", async () => {
  const before = `import tomllib, networkx, pygments.lexers.python
print(tomllib.loads("a = 1"), np.fft.fft([1, 1]).real, len(networkx.path_graph(3)), np.random.default_rng(1).integers(1))`;
  const player = await add({ source: squareScene("RED", { before }) });
  await recorded(player);
  assert.equal(await player.evaluate((element) => element.printed), "{'a': 1} [2. 0.] 3 0\n");
});

test("an edit cuts short a scene that records for ever, and keeps its worker", async () => {
  const endless = squareScene("PURE_RED").replace("self.wait()", "while True: self.wait()");
  const player = await add({ source: endless });
  await page.waitForFunction((element) => element.duration > 0, await player.elementHandle());
  const worker = page.workers().find((each) => each.url().endsWith("director.js"));
  await edit(player, squareScene("PURE_GREEN"));
  assert.deepEqual(await centre(player), GREEN);
  assert.ok(page.workers().includes(worker));
});

test("a scene that never ends is stopped, and other players carry on", async () => {
  const stuck = await add({ source: "while True: print('again')", timeout: 3 });
  const other = await add({ source: squareScene("PURE_BLUE") });
  assert.match((await faultOf(stuck)).message, /stopped.*3 seconds/);
  assert.match(await stuck.evaluate((element) => element.printed.slice(-80)), /The rest is left out/);
  assert.deepEqual(await centre(other), BLUE);
});

test("a worker that dies fails its own scene alone", async () => {
  const fatal = await add({ source: "import os\nos.abort()" });
  const other = await add({ source: squareScene("PURE_GREEN") });
  assert.match((await faultOf(fatal)).message, /Python stopped/);
  assert.deepEqual(await centre(other), GREEN);
});

test("a layer whose download breaks off fails the scene, and comes with the next run", async () => {
  const source = squareScene("PURE_RED", { before: 'Text("שלום")' });
  const player = await add({ source });
  assert.match((await faultOf(player)).message, /NotoSansHebrew.* could not be loaded/);
  await edit(player, `${source}\n`);
  assert.deepEqual([await centre(player), fontRequests], [RED, 2]);
});
