// "Why is that one stuck?"
import assert from "node:assert/strict";
import { test } from "node:test";
import { ReplayPage, run, SMALL } from "./replay_page";
import { assertNear, box, floor, FROM_ABOVE, pixelsFor, TINTS } from "./scenes";

const profiles = { default: { preset: "pedestrian", walk_speed: 200 } };
const line = (x: number, from: number, to: number) => [
  [x, from, 0],
  [x, to, 0],
];

test("the chosen character's path and goal are those of the time shown", async () => {
  const name = "<img src=x> & co";
  const wall = box(-10, -1000, 0, 10, 500, 100);
  const goals = [
    { name, point: [400, -300, 0], until: 3 },
    { name: "late", ...box(-600, -700, -10, -400, -500, 50), from: 3 },
  ];
  run({
    duration: 14,
    tick_rate: 20,
    profiles,
    level: [floor, wall],
    characters: [{ position: [-400, -300, 0], goals }],
  });
  const replay = await ReplayPage.open(`${FROM_ABOVE}&character=0`);
  assert.equal(await replay.reading("Goal"), name);
  assert.equal(await replay.page.locator("img").count(), 0);
  // Round the end of the wall, at Y = 500.
  const around = 2 * Math.hypot(4, 8.2);
  assertNear(parseFloat(await replay.reading("Path")), around, 0.4);
  assertNear((await replay.find(TINTS.path)).up, pixelsFor(520, 20), 8);

  await replay.slide("#time", 2.5);
  assertNear(parseFloat(await replay.reading("Path")), around - 4.7, 0.6);
  assert.equal(await replay.text("#why"), "On its way.");
  await replay.slide("#time", 3.5);
  assert.equal(await replay.reading("Goal"), "late");
  const back = await replay.find(TINTS.path);
  assert.ok(back.x < -80 && back.y < -80, JSON.stringify(back));
  await replay.slide("#time", 14);
  assert.equal(await replay.text("#why"), "Arrived.");
  assert.equal((await replay.find(TINTS.path)).pixels, 0);
});

test("whoever cannot arrive is marked and listed with the cause, and the mesh shows why", async () => {
  const door = { ...box(290, -1000, 0, 310, 1000, 100), until: 4 };
  const characters = [
    { position: [-300, 0, 0] },
    { position: [0, 300, 0], goals: [{ point: [450, 300, 0] }] },
    { position: [0, -300, 0], goals: [{ point: [0, -500, 900] }] },
  ];
  run({ duration: 8, tick_rate: 20, profiles, level: [floor, door], characters });
  const replay = await ReplayPage.open(FROM_ABOVE.replace("time=0", "time=3"));
  assert.equal(await replay.text("#trouble-list"), "1 no way leads to its goal11 no ground at its goal2");
  assert.match(await replay.text("figure:has-text('Evacuation') .legend"), /cannot arrive 2$/);
  assert.ok((await replay.find(TINTS.largestIsland)).pixels < 2000);
  await replay.press("n");
  assert.ok((await replay.find(TINTS.largestIsland)).pixels > 100_000);
  assert.ok((await replay.find(TINTS.otherIsland)).x > pixelsFor(500, 0));
  assert.ok((await replay.find(TINTS.trouble)).pixels > 200);

  await replay.slide("#time", 8);
  assert.equal((await replay.find(TINTS.otherIsland)).pixels, 0);
  assert.equal(await replay.text("#mesh-note"), "1 island.");
  assert.equal(await replay.text("#trouble-list"), "1 no ground at its goal2");
  assertNear((await replay.find(TINTS.trouble)).y, pixelsFor(-500, 240), 10);

  await replay.slide("#time", 3);
  await replay.page.click('#trouble-list button:text-is("1")');
  assert.match(await replay.text("#why"), /^Cannot arrive: no way leads to its goal\. .* another island/);
  assert.match(await replay.reading("Path"), /^ends here, 1\.[6-9] m short$/);
  assert.equal(await replay.page.getAttribute("#follow", "aria-pressed"), "true");
});

test("gates are drawn, and named to those who queue at them", async () => {
  const gates = [
    { name: "<b>in</b>", line: line(0, 100, 1000), rate: 0.1 },
    { line: line(0, -1000, -100), rate: 0 },
  ];
  const across = (y: number) => ({ position: [-200, y, 0], goals: [{ point: [800, y, 0] }] });
  run({
    duration: 4,
    tick_rate: 20,
    profiles,
    level: [floor],
    gates,
    characters: [300, 700, -500].map(across),
  });
  const replay = await ReplayPage.open(`${FROM_ABOVE}&character=2`);
  assertNear((await replay.find(TINTS.openGate)).y, pixelsFor(525, 100), 25);
  assertNear((await replay.find(TINTS.trouble)).y, pixelsFor(-525, 100), 25);
  assert.equal(await replay.page.locator("#trouble-list button").count(), 0, "it goes round the shut one");
  await replay.slide("#chosen", 1);
  assert.equal(await replay.reading("Gate ahead"), "<b>in</b>, in 2.0 m");
  await replay.slide("#time", 4);
  assert.equal(await replay.text("#why"), "Queuing for <b>in</b>, which passes 0.1 a second.");
  assert.equal(await replay.page.locator("b").count(), 0);
});

test("one storey is shown at a time, with its own people and map", async () => {
  const heights = [0, 350, 700];
  const level = heights.map((z) => box(-1000, -1000, z - 80, 1000, 1000, z));
  const characters = heights.map((z, i) => ({ position: [400 * (i - 1), 0, z] }));
  run({
    duration: 0.1,
    level,
    characters: [...characters, { position: [0, 600, 350], goals: [{ point: [0, 900, 1500] }] }],
  });
  const replay = await ReplayPage.open(FROM_ABOVE.replace("time=0", "time=1"), SMALL);
  assert.deepEqual(await replay.page.locator("#storey option").allTextContents(), [
    "all",
    "1, at 0.0 m",
    "2, at 3.5 m",
    "3, at 7.0 m",
  ]);
  assert.ok((await replay.find(TINTS.walking)).x > 30);
  await replay.press("PageUp");
  assert.ok((await replay.find(TINTS.walking)).x < -30);
  assert.ok((await replay.find(TINTS.hottest, "#map")).x < -30);
  assert.equal((await replay.find(TINTS.trouble)).pixels, 0);
  await replay.page.selectOption("#storey", "3");
  assert.ok((await replay.find(TINTS.hottest, "#map")).x > 30);
  await replay.page.click("#trouble-list button");
  await replay.address(/character=3&.*storey=2/);
  assert.ok((await replay.find(TINTS.trouble)).pixels > 100);
});
