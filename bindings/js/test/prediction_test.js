// A client in the browser predicts against tests/web/server.cpp. The page's server only relays their bytes.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { inCheckout, openPage } from "./support.js";

const PAGE = `<link rel="icon" href="data:,"><script type="importmap">{"imports": {"#fetch-module": "/fetch_on_web.js"}}</script>`;

async function take(stream, size) {
  for (let bytes; ; await once(stream, "readable")) if ((bytes = stream.read(size))) return bytes;
}

// It hears of each move five moves late.
async function client() {
  const { Space, Throng } = await import("/index.js");
  const world = (await Throng.load()).createWorld({ space: Space.Gltf });
  world.addBody(world.addBox([-20, -1, -20], [20, 0, 20]));
  world.addBody(world.addBox([-20, 0, 2], [20, 0.3, 20]));
  world.addBody(world.addBox([-20, 0, 7], [20, 3, 8]));
  const [player] = world.addCharacters(world.addProfile(), [0, 0, 0]);
  const [late, differing, corrected] = [[], [], []];
  let unheard = [];
  for (let sequence = 0; sequence < 200; ++sequence) {
    const move = {
      sequence,
      seconds: 1 / 60,
      moveInput: [Math.sin(sequence / 9), 0, 1],
      jump: sequence % 150 === 5,
    };
    world.applyMoves(player, [move]);
    world.step(move.seconds);
    unheard.push(...world.recordMoves(player, [move]));
    const reply = await fetch("/move", { method: "POST", body: world.packMoves(unheard.slice(-1)) });
    late.push(new DataView(await reply.arrayBuffer()));
    if (late.at(-1).getBigUint64(8, true) !== world.hashState()) differing.push(sequence);
    if (late.length <= 5) continue;
    const [verdict, { sequence: judged }] = [late.shift(), unheard.shift()];
    if (verdict.getUint32(4, true) === 0) continue;
    corrected.push(judged);
    unheard = world.correct(player, new Uint8Array(verdict.buffer, 16), unheard);
  }
  return { differing, corrected };
}

test("a browser has a native server's bits, but from a shove until it hears of that", async (context) => {
  const native = spawn(inCheckout("build/bin/prediction_server"), { stdio: ["pipe", "pipe", "inherit"] });
  const server = createServer(async (request, response) => {
    if (request.url === "/") return response.setHeader("content-type", "text/html").end(PAGE);
    if (request.url !== "/move")
      return response
        .setHeader("content-type", "text/javascript")
        .end(readFileSync(inCheckout(`bindings/js/dist/${request.url.split("/").at(-1)}`)));
    native.stdin.write(await buffer(request));
    const head = await take(native.stdout, 16);
    response.end(Buffer.concat([head, await take(native.stdout, head.readUInt32LE(0))]));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  context.after(() => (native.stdin.end(), server.close()));

  const page = await openPage(context, `http://127.0.0.1:${server.address().port}/`);
  const { differing, corrected } = await page.evaluate(client);
  assert.deepEqual(differing, [60, 61, 62, 63, 64, 65]);
  assert.deepEqual(corrected, differing);
});
