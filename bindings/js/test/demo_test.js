// Plays the built demo by its keys. THRONG_PICTURE names a file for the manual's picture, docs/images/web-demo.jpg.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Field } from "throng";
import { build, preview } from "vite";
import { TERRACE, TOWER } from "../demo/level.ts";
import { inCheckout, openPage } from "./support.js";

test("the horde climbs the stairs, and the player gets away on the lift", async (context) => {
  const settings = {
    root: inCheckout("bindings/js/demo"),
    logLevel: "error",
    preview: { host: "127.0.0.1", port: 0 },
  };
  await build(settings);
  const server = await preview(settings);
  context.after(() => server.close());
  const page = await openPage(context, server.resolvedUrls.local[0]);
  const heightsOf = (who) =>
    page.evaluate(
      ([field, key]) =>
        [...globalThis.game.world.read(field, globalThis.game[key])].filter((_, i) => i % 3 === 1),
      [Field.Position, who],
    );

  await page.getByText("Run!").waitFor();
  await page.keyboard.down("w");
  await page.getByText("Going up.").waitFor();
  await page.keyboard.up("w");
  await page.getByText("You got away.").waitFor();
  assert.ok((await heightsOf("player"))[0] > TOWER - 0.1);

  await page.waitForFunction(
    ([field, least]) =>
      globalThis.game.world.read(field, globalThis.game.horde).filter((y, i) => i % 3 === 1 && y > least)
        .length > 200,
    [Field.Position, TERRACE - 0.1],
  );
  const heights = await heightsOf("horde");
  assert.deepEqual([heights.length, heights.filter((y) => y < 0 || y > TOWER - 1).length], [10_000, 0]);
  if (!process.env.THRONG_PICTURE) return;
  await page.setViewportSize({ width: 1200, height: 640 });
  await page.screenshot({ path: process.env.THRONG_PICTURE, timeout: 180_000 });
});
