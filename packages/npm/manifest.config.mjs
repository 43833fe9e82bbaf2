// How custom-elements.json is read off the element's source and its comments.

/** Leaves the public face of the custom elements, as the exports of the one module that is shipped. */
function asShipped({ customElementsManifest: manifest }) {
  const module = "dist/web/player.js";
  const declarations = manifest.modules.flatMap((source) => source.declarations).filter(({ tagName }) => tagName);
  for (const element of declarations) element.members = element.members.filter(({ privacy }) => privacy !== "private");
  const exports = declarations.flatMap(({ name, tagName }) => [
    { kind: "js", name, declaration: { name, module } },
    { kind: "custom-element-definition", name: tagName, declaration: { name, module } },
  ]);
  manifest.modules = [{ kind: "javascript-module", path: module, declarations, exports }];
}

export default {
  globs: ["player-web/element/*.ts"],
  outdir: "dist/web",
  packagejson: false,
  plugins: [{ name: "as-shipped", packageLinkPhase: asShipped }],
};
