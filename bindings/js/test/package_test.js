// The packed tarball, in an empty project, with the program of docs/web.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, createServer, preview } from "vite";
import { inCheckout, openPage } from "./support.js";

const SAID = "200 are past the wall";
const root = mkdtempSync(join(tmpdir(), "throng-project-"));
after(() => rmSync(root, { recursive: true }));
const run = (...words) => execFileSync(words[0], words.slice(1), { cwd: root, encoding: "utf8" });

const guide = readFileSync(inCheckout("docs/web.md"), "utf8").match(/```js\n(.*?)```/s)[1];
for (const [name, text] of Object.entries({
  "package.json": "{}",
  "crowd.mjs": guide,
  "typed.mts": guide + "// @ts-expect-error: it is walkSpeed\nworld.addProfile({ speed: 1 });",
  "worker.mjs": guide.replace("console.log", "postMessage"),
  "thread.mjs": 'new (await import("node:worker_threads")).Worker("./crowd.mjs");',
  "index.html": `<link rel="icon" href="data:,"><script type="module">
    console.log = (text) => document.body.append("page: " + text);
    new Worker(new URL("./worker.mjs", import.meta.url), { type: "module" }).onmessage = ({ data }) => document.body.append("worker: " + data);
    import("./crowd.mjs");</script>`,
}))
  writeFileSync(join(root, name), text);
run("npm", "install", "--offline", "--no-audit", "--no-fund", inCheckout("build/web/throng.tgz"));

test("the guide's crowd runs in Node, and in one of its threads", () => {
  for (const program of ["crowd.mjs", "thread.mjs"]) assert.equal(run("node", program).trim(), SAID);
});

test("the guide's crowd has the right types", () => {
  const tsc = inCheckout("bindings/js/node_modules/.bin/tsc");
  assert.equal(
    run(tsc, "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.mts"),
    "",
  );
});

const settings = {
  root,
  logLevel: "error",
  worker: { format: "es" },
  server: { host: "127.0.0.1", port: 0 },
  preview: { host: "127.0.0.1", port: 0 },
};
for (const [name, serve] of Object.entries({
  "its development server": async () => (await createServer(settings)).listen(),
  "its build": async () => (await build(settings), preview(settings)),
})) {
  test(`the guide's crowd runs in a page and a worker through Vite: ${name}`, async (context) => {
    const server = await serve();
    context.after(() => server.close());
    const page = await openPage(context, server.resolvedUrls.local[0]);
    for (const place of ["page", "worker"])
      await page.getByText(`${place}: ${SAID}`).waitFor({ timeout: 30_000 });
  });
}
