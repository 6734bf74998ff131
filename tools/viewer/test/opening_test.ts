// What someone sees first: a crowd, or else a message.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, ReplayPage, run, SMALL } from "./replay_page";
import { box, floor, TINTS, walker } from "./scenes";

test("the example of stairs opens with its people in sight", async () => {
  run("../../examples/pedestrians/stairs-up.json", ["--duration", "16", "--every", "30"]);
  const replay = await ReplayPage.open("time=15&colour=mode", SMALL);
  const seen = (await replay.find(TINTS.walking)).pixels;
  assert.ok(seen > 150, `${seen}`);
  await replay.page.click("#glass");
  assert.ok((await replay.find(TINTS.walking)).pixels < seen / 10);
});

test("a roof is taken off at first, and a level that hides nobody is left whole", async () => {
  const crowds = [{ count: 20, spawn: box(-300, -300, -10, 300, 300, 10) }];
  run({ duration: 0, level: [floor, box(-1000, -1000, 300, 1000, 1000, 320)], crowds });
  const replay = await ReplayPage.open("time=0&colour=mode", SMALL);
  assert.ok((await replay.find(TINTS.walking)).pixels > 300);
  assert.equal(await replay.text("#cut-height"), "1.9 m");

  run({ duration: 0, level: [floor, box(-1000, 900, 0, 1000, 1000, 500)], crowds });
  await replay.page.reload();
  assert.equal(await replay.text("#cut-height"), "off");
  assert.equal(await replay.page.getAttribute("#glass", "aria-pressed"), "false");
});

test("a file that was cut short anywhere, or damaged, says so", async () => {
  run(walker);
  const file = join(folder, "replay.html");
  const whole = readFileSync(file, "latin1");
  const [manifest, data] = [whole.indexOf('<script id="manifest"'), whole.indexOf('<script id="data"')];
  const replay = await ReplayPage.open("time=0", SMALL);
  const messageFor = async (text: string) => {
    writeFileSync(file, text, "latin1");
    await replay.page.reload();
    return replay.text("body");
  };
  for (const length of [
    whole.indexOf("<style>") + 99,
    manifest - 99,
    manifest + 99,
    data + 999,
    whole.length - 999,
  ])
    assert.match(
      await messageFor(whole.slice(0, length)),
      /^This replay cannot be shownThe file was cut short/,
    );
  for (const at of [manifest + 60, data + 999])
    assert.match(await messageFor(whole.slice(0, at) + whole.slice(at + 40)), /The file is damaged/);
});
