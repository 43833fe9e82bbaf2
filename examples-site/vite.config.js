import { readdirSync, readFileSync } from "node:fs";
import manimgx from "@manimgx/player/vite";

const part = (name) => readFileSync(new URL(`src/${name}.html`, import.meta.url), "utf8");

/** Fills in `<!-- head -->`, `<!-- header -->` and `<!-- footer -->`, and marks the link to the page itself. */
const layout = {
  name: "layout",
  transformIndexHtml: {
    order: "pre",
    handler: (html, { path }) =>
      html
        .replace(/<!-- (head|header|footer) -->/g, (_, name) => part(name))
        .replace(`<a href=".${path}"`, '$& aria-current="page"'),
  },
};

export default {
  base: "./",
  plugins: [manimgx(), layout],
  build: {
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    rolldownOptions: {
      checks: { bundlerTimings: false },
      input: readdirSync(import.meta.dirname).filter((file) => file.endsWith(".html")),
    },
  },
};
