// The address, the keyboard, a phone, and numbers that must not depend on how a time was reached.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, ReplayPage, run, SMALL } from "./replay_page";
import { assertNear, box, floor, FROM_ABOVE, TINTS, walker } from "./scenes";

const timeOf = async (replay: ReplayPage) => parseFloat(await replay.text("#clock"));

test("the address holds the view, and opens it again in a new tab", async () => {
  run(walker);
  const replay = await ReplayPage.open("", SMALL);
  await replay.page.click("#play");
  await replay.slide("#time", 1.25);
  await replay.page.mouse.move(150, 120);
  await replay.page.mouse.down();
  await replay.page.mouse.move(190, 135);
  await replay.page.mouse.up();
  await replay.press("w", "+", "g");
  await replay.page.selectOption("#colour", "mode");
  await replay.page.selectOption("#rate", "4");
  await replay.page.selectOption("#map-span", "run");
  await replay.slide("#cut", 200);
  await replay.slide("#chosen", 1);
  const address = await replay.address(/character=1/);
  assert.match(address, /^time=1\.25&rate=4&character=1&colour=mode&cut=200&glass&map=run&orbit=.*&look=/);

  const again = await ReplayPage.open(address, SMALL);
  assert.equal(await again.text("#inspected"), "Character 1 at tick 75");
  assert.equal(await again.text("#cut-height"), "2.0 m");
  assert.equal(await again.picture("#map"), await replay.picture("#map"));
  const [first, second] = [await replay.find(TINTS.floor), await again.find(TINTS.floor)];
  assert.ok(first.pixels > 1000);
  for (const measure of ["x", "y", "across", "up"] as const) assertNear(second[measure], first[measure], 1);
  const visits = (tab: ReplayPage) => tab.page.evaluate(() => history.length);
  assert.equal(await visits(replay), await visits(again), "Back must leave the page at once");
});

test("the view follows an edited address, and nonsense in it does no harm", async () => {
  run(walker);
  const replay = await ReplayPage.open("time=0", SMALL);
  const opening = await replay.picture("#view");
  await replay.editAddress("time=2&character=1&follow&colour=mode&orbit=-90,90,900");
  assert.equal(await replay.text("#inspected"), "Character 1 at tick 120");
  assertNear((await replay.find(TINTS.velocityArrow)).y, 0, 3);
  await replay.editAddress(
    "time=-5&character=x&colour=<b>&orbit=1,,3&look=NaN,0,0&cut=&storey=9&rate=7&mesh",
  );
  assert.equal(await replay.picture("#view"), opening);
  assert.equal(await replay.page.inputValue("#rate"), "1");
  await replay.editAddress("time=0&character=7&orbit=0,1e9,-4");
  assert.equal(await replay.text("#why"), "Ids run from 0 to 1.");
  await replay.editAddress("");
  assert.equal(await replay.text("#play"), "Pause");
});

test("on a phone the time bar is wide, and it, the plots and the cut follow a finger", async () => {
  run(walker);
  const replay = await ReplayPage.open("", PHONE);
  const bar = await replay.page.locator("#time").boundingBox();
  assert.ok(bar && bar.width > 340 && bar.height >= 30, JSON.stringify(bar));
  assert.equal(await replay.page.evaluate(() => document.documentElement.scrollWidth), 390);
  await replay.swipe("#time", 0.2, 0.75, async () => assertNear(await timeOf(replay), 2.25, 0.1));
  assert.equal(await replay.text("#play"), "Play");
  await replay.swipe("#time", 0.4, 0);
  assert.equal(await timeOf(replay), 0);
  await replay.swipe("figure svg", 0.3, 142 / 244, async () => assertNear(await timeOf(replay), 1.5, 0.05));
  await replay.swipe("#cut", 0.5, 0);
  assert.equal(await replay.text("#cut-height"), "-0.1 m");
});

test("Fit and Top show the whole level, clear of the panels, in a window of any shape", async () => {
  run({
    duration: 0,
    level: [box(-3000, -800, -10, 3000, 800, 0)],
    characters: [{ position: [2500, 0, 0] }],
  });
  const replay = await ReplayPage.open("time=0", PHONE);
  // Each has how far across from the middle the view is free.
  for (const [width, height, free] of [
    [390, 700, 195],
    [700, 340, 196],
    [1000, 400, 194],
  ]) {
    await replay.page.setViewportSize({ width, height });
    for (const button of ["#fit", "#top"]) {
      await replay.page.tap(button);
      const { across, up } = await replay.find(TINTS.floor);
      const view = await replay.page.locator("#view").boundingBox();
      assert.ok(across < free - 5 && across > 0.6 * free, `${button} at ${width}: ${across}`);
      assert.ok(view && up < view.height / 2 - 45, `${button} at ${width}: ${up}`);
    }
  }
  await replay.page.tap("#crowd");
  assert.match(await replay.address(/look=2500/), /look=2500,0,/);
});

test("the keyboard alone orbits, pans and zooms", async () => {
  run(walker);
  const replay = await ReplayPage.open(FROM_ABOVE, SMALL);
  const before = await replay.find(TINTS.walking);
  await replay.press("d", "S");
  const panned = await replay.find(TINTS.walking);
  assert.ok(panned.x < before.x - 10 && panned.y > before.y + 10, JSON.stringify([before, panned]));
  await replay.press("a", "w", "+", "+", "-");
  assertNear((await replay.find(TINTS.walking)).x, 1.2 * before.x, 2);
  await replay.press("Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowLeft", "Shift+ArrowDown");
  await replay.address(/time=0&.*orbit=-82\.5,82\.4,2500&look=0,0,0$/);
});

test("Space plays after any control is clicked, but presses a button that Tab has reached", async () => {
  run(walker);
  const replay = await ReplayPage.open("time=0", SMALL);
  for (const control of ["#fit", "#glass", "#cut", "#chosen", "#time", "#play", "#keys summary"]) {
    await replay.page.click(control);
    const before = await replay.text("#play");
    await replay.press("Space");
    assert.notEqual(await replay.text("#play"), before, control);
  }
  assert.equal(await replay.page.getAttribute("#glass", "aria-pressed"), "true");
  await replay.slide("#time", 1);
  await replay.page.focus("#chosen");
  await replay.press("Tab", "Space");
  assert.equal(await replay.page.getAttribute("#glass", "aria-pressed"), "false");
  assert.equal(await replay.text("#play"), "Play");
});

test("F and Escape work while an id is being typed", async () => {
  run(walker);
  const replay = await ReplayPage.open(FROM_ABOVE, SMALL);
  await replay.page.click("#chosen");
  await replay.press("1", "f");
  await replay.address(/character=1&.*follow&orbit=-90,89\.9,1600$/);
  await replay.page.click("#chosen");
  await replay.press("Escape");
  await replay.page.waitForSelector("#inspector", { state: "hidden" });
  assert.equal(await replay.page.getAttribute("#follow", "aria-pressed"), "false");
});

test("in a long run the plots have the numbers of the frame that is shown", async () => {
  // One enters in each tick, and stands still.
  const sources = [
    { rate: 60, from: 49, count: 40, spawn: {}, goals: [{ point: [0, 0, 0] }], start_delay: 99 },
  ];
  run({ duration: 50, level: [floor], sources });
  const replay = await ReplayPage.open("time=49.1", SMALL);
  const present = async () =>
    parseInt((await replay.text("figure:has-text('Evacuation') .legend")).slice("in the level ".length));
  const first = await present();
  assertNear(first, 6, 1);
  for (let frames = 1; frames <= 4; ++frames) {
    await replay.press("ArrowRight");
    assert.equal(await present(), first + frames);
  }
});

test("the density colours at a time are the same however it is reached", async () => {
  const crowds = [{ count: 60, goals: [{ point: [0, 0, 0] }], on_arrival: "stop" }];
  run({ duration: 4, level: [floor], profiles: { default: { collide_characters: false } }, crowds });
  const replay = await ReplayPage.open("time=0&paint&colour=density", SMALL);
  const look = async () => [
    await replay.text("#map-legend"),
    await replay.picture("#map"),
    await replay.picture("#view"),
  ];
  const direct = await look();
  await replay.slide("#time", 4);
  assert.ok((await replay.find(TINTS.hottest, "#map")).pixels > 0);
  await replay.slide("#time", 0);
  assert.ok((await look()).every((part, i) => part === direct[i]));
});
