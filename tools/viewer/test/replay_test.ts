// Drawing, choosing, playing and plotting.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, HEIGHT, ReplayPage, run, WIDTH } from "./replay_page";
import { assertNear, box, csvRow, floor, FROM_ABOVE, pixelsFor, TINTS, walker } from "./scenes";

test("scrubbing draws a character where the CSV has it, between frames too", async () => {
  run(walker, ["--out", "t.csv", "--every", "60"]);
  const replay = await ReplayPage.open(FROM_ABOVE);
  for (const [time, x] of [
    [0, -400],
    [2.5, (csvRow(120, 1).x + csvRow(180, 1).x) / 2],
    [1, csvRow(60, 1).x],
  ]) {
    await replay.slide("#time", time);
    const drawn = await replay.find(TINTS.walking);
    assertNear(drawn.x, pixelsFor(x, 130), 4);
    assertNear(drawn.y, pixelsFor(200, 130), 4);
  }
  assertNear((await replay.find(TINTS.flying)).y, pixelsFor(-500, 430), 5);
  assert.equal(await replay.text("#notice"), "");

  await replay.page.selectOption("#colour", "speed");
  assertNear((await replay.find(TINTS.hottest)).y, pixelsFor(200, 130), 4);
  assert.match(await replay.text("#legend"), /300 cm\/s/);
});

test("a click chooses a character, shows its state, and lets the camera follow it", async () => {
  run(walker, ["--out", "t.csv"]);
  const replay = await ReplayPage.open(FROM_ABOVE);
  await replay.slide("#time", 2);
  const drawn = await replay.find(TINTS.walking);
  await replay.click(drawn);
  assert.equal(await replay.text("#inspected"), "Character 1 at tick 120");
  assertNear(parseFloat(await replay.reading("Position")), csvRow(120, 1).x, 1);
  assert.equal(await replay.reading("Velocity"), "300, 0, 0 cm/s");
  assert.equal(await replay.reading("Acceleration"), "2048, 0, 0 cm/s²");
  assert.equal(await replay.reading("Floor normal"), "0.00, 0.00, 1.00");
  assert.equal(await replay.reading("Mode"), "walking, standing");
  assert.ok((await replay.find(TINTS.velocityArrow)).x > drawn.x + 10);

  await replay.page.click("#follow");
  const followed = await replay.find(TINTS.velocityArrow);
  await replay.slide("#time", 1);
  assertNear((await replay.find(TINTS.velocityArrow)).x, followed.x, 1);
  assertNear(followed.y, 0, 3);
  await replay.click({ x: 0, y: 200 });
  await replay.page.waitForSelector("#inspector", { state: "hidden" });
});

test("it plays, steps by a frame, and orbits", async () => {
  run(walker);
  const replay = await ReplayPage.open(FROM_ABOVE);
  await replay.page.keyboard.press("ArrowRight");
  assert.equal(await replay.text("#clock"), "0.02 / 3.00 s");
  const before = await replay.find(TINTS.walking);
  await replay.page.mouse.move(WIDTH / 2 - HEIGHT / 4, HEIGHT / 2);
  await replay.page.mouse.down();
  await replay.page.mouse.move(WIDTH / 2 + HEIGHT / 4, HEIGHT / 2);
  await replay.page.mouse.up();
  assertNear((await replay.find(TINTS.walking)).x, -before.x, 5);
  await replay.page.selectOption("#rate", "4");
  await replay.page.click("#play");
  await replay.page.waitForSelector('#clock:text-is("3.00 / 3.00 s")');
});

test("the height cut takes off a roof, through which nobody can be clicked", async () => {
  run({ duration: 0, level: [floor, box(-500, -500, 300, 500, 500, 320)], characters: [{}] });
  const replay = await ReplayPage.open(FROM_ABOVE);
  assert.equal((await replay.find(TINTS.walking)).pixels, 0);
  await replay.click({ x: 0, y: 0 });
  assert.equal(await replay.text("#inspected"), "");
  await replay.slide("#cut", 250);
  assert.ok((await replay.find(TINTS.walking)).pixels > 20);
  await replay.click({ x: 0, y: 0 });
  assert.equal(await replay.text("#inspected"), "Character 0 at tick 0");
});

test("a moving body stays under its rider and goes when it should, far from the origin", async () => {
  const position = [5e7, 0, 0];
  const platform = { ...box(-150, -150, 0, 150, 150, 20), position, velocity: [200, 0, 0], yaw_rate: 30 };
  run({
    duration: 4,
    level: [
      { ...floor, position },
      { ...platform, reverse_every: 2, until: 3.5 },
    ],
    characters: [{ position: [5e7, 0, 22] }],
  });
  const replay = await ReplayPage.open(FROM_ABOVE.replace("look=0", "look=5e7"));
  await replay.slide("#time", 2.5);
  assertNear((await replay.find(TINTS.movingBody)).x, pixelsFor(300, 20), 4);
  assertNear((await replay.find(TINTS.walking)).x, pixelsFor(300, 150), 4);
  await replay.slide("#time", 3.75);
  assert.ok((await replay.find(TINTS.movingBody)).pixels < 50);
});

test("legs on a slope are drawn and listed as foot IK placed them", async () => {
  const slope = {
    triangles: [
      [
        [-900, -300, -150],
        [900, -300, -150],
        [0, 600, 300],
      ],
    ],
  };
  const profiles = { unused: {}, hero: { foot_ik: true, locomotion: true } };
  const characters = [{ position: [0, 0, 12], profile: "hero" }, { position: [-400, 0, 12] }];
  run({ duration: 1, level: [slope], profiles, characters }, ["--out", "t.csv", "--columns", "all"]);
  const replay = await ReplayPage.open("time=1&character=0&follow&orbit=0,5,600");
  const { left_lift, left_roll, hip_offset } = csvRow(60, 0);
  assert.ok(left_lift > 5);
  assert.equal(
    await replay.reading("Left foot"),
    `lift ${left_lift.toFixed(1)} cm, tilt 0°, ${left_roll.toFixed()}°`,
  );
  assert.equal(await replay.reading("Hip offset"), `${hip_offset.toFixed(1)} cm`);
  assert.match(await replay.reading("Locomotion"), /^not_moving/);
  const joints = await replay.find(TINTS.joint);
  assert.ok(joints.pixels > 300 && joints.y < -80, JSON.stringify(joints));
  await replay.slide("#chosen", 1);
  assert.equal(await replay.reading("Foot IK"), "off in its profile");
});

test("an evacuation is plotted and mapped, and the names in it stay text", async () => {
  const name = '</script><img src=x onerror="document.title=1"> $& <!-- é';
  const crowd = {
    count: 30,
    spawn: box(-900, 300, -10, -400, 900, 50),
    goals: [box(700, -1000, -10, 1000, 1000, 200)],
  };
  const measures = [
    {
      name,
      line: [
        [0, -1000, 0],
        [0, 1000, 200],
      ],
    },
  ];
  run(
    { duration: 8, level: [floor], crowds: [{ ...crowd, on_arrival: "leave" }], measures },
    [],
    "<b>&amp;.json",
  );
  const replay = await ReplayPage.open(FROM_ABOVE);
  assert.equal(await replay.text("#title"), "<b>&amp;.json");
  assert.ok((await replay.text("figure:has-text('Flow') .legend")).includes(name));
  assert.equal(await replay.page.locator("img, b").count(), 0);
  assert.equal(await replay.text("figure:has-text('Evacuation') .legend"), "in the level 30arrived 0");
  assert.ok((await replay.find(TINTS.hottest, "#map")).x < -50);
  assert.equal((await replay.find(TINTS.hotPaint)).pixels, 0);
  await replay.page.click("#paint");
  const painted = await replay.find(TINTS.hotPaint);
  assert.ok(painted.x < -100 && painted.y > 100, JSON.stringify(painted));

  await replay.slide("#time", 8);
  assert.equal(await replay.text("figure:has-text('Evacuation') .legend"), "in the level 0arrived 30");
  assert.equal((await replay.find(TINTS.walking)).pixels, 0);
  assert.equal((await replay.find(TINTS.hottest, "#map")).pixels, 0);
  await replay.page.selectOption("#map-span", "run");
  assert.ok((await replay.find(TINTS.hottest, "#map")).pixels > 0);
});

test("a large run is thinned to under 50 MB, and says so", async () => {
  const crowds = [{ count: 4000, wander: {} }];
  run({
    duration: 16,
    profiles: { default: { collide_characters: false } },
    level: [box(-2e4, -2e4, -10, 2e4, 2e4, 0)],
    crowds,
  });
  assert.ok(statSync(join(folder, "replay.html")).size < 50e6);
  const replay = await ReplayPage.open("time=16&colour=mode&character=3999");
  assert.match(await replay.text("#notice"), /^Thinned to stay under 50 MB: it shows one tick in 2/);
  assert.equal(await replay.text("#inspected"), "Character 3999 at tick 960");
  assert.ok((await replay.find(TINTS.walking)).pixels > 100);
});
