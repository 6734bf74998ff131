// Usage: node bundle.js SOURCE_FOLDER OUTPUT.cpp
// Makes one page of the markup, the style and the script, and writes it as the C++ function viewer_page().
import { buildSync } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { argv } from "node:process";

const [source, output] = argv.slice(2);

/** @param {string} entry */
function bundle(entry) {
  const { outputFiles } = buildSync({
    entryPoints: [join(source, entry)],
    nodePaths: [resolve("node_modules")],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
  });
  return outputFiles[0].text;
}

const licence = readFileSync(resolve("node_modules/three/LICENSE"), "utf8");
const script = `/* three.js\n${licence}*/\n${bundle("main.ts")}`;
const guard = bundle("guard.ts");
if (/<!--|<\/script|\)page"/i.test(script + guard))
  throw new Error("the script would end its element or its literal");

const page = readFileSync(join(source, "page.html"), "utf8")
  .replace("<!-- guard -->", () => `<script>${guard}</script>`)
  .replace("<!-- style -->", () => `<style>${bundle("style.css")}</style>`)
  .replace("<!-- script -->", () => `<script>${script}</script>`);

writeFileSync(
  output,
  `#include "tools/replay/viewer_page.h"
using namespace std::literals;
std::string_view throng::tools::viewer_page() { return R"page(${page})page"sv; }
`,
);
