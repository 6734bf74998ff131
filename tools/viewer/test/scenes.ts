// Scenarios, colours and sums that the tests share.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folder, HEIGHT, type Tint } from "./replay_page";

// prettier-ignore
export const TINTS = {
  walking: [[0, 70], [50, 150], [150, 255]],
  flying: [[170, 255], [120, 215], [0, 50]],
  movingBody: [[90, 150], [185, 240], [160, 225]],
  velocityArrow: [[0, 10], [175, 195], [230, 250]],
  hottest: [[225, 255], [90, 225], [0, 90]],
  hotPaint: [[215, 255], [90, 225], [0, 150]],
  joint: [[170, 255], [110, 200], [30, 100]],
  floor: [[205, 240], [200, 235], [190, 222]],
  path: [[0, 5], [163, 173], [74, 84]],
  trouble: [[224, 234], [14, 24], [38, 48]],
  openGate: [[250, 255], [152, 162], [0, 5]],
  largestIsland: [[100, 140], [175, 205], [205, 235]],
  otherIsland: [[225, 250], [170, 195], [105, 140]],
} satisfies Record<string, Tint>;

// prettier-ignore
export const box = (x0: number, y0: number, z0: number, x1: number, y1: number, z1: number) => ({ box: [[x0, y0, z0], [x1, y1, z1]] });
export const floor = box(-1000, -1000, -10, 1000, 1000, 0);

/** Straight down from 30 m, with X to the right. */
export const FROM_ABOVE = "colour=mode&orbit=-90,90,3000&look=0,0,0&time=0";
export const pixelsFor = (cm: number, height: number) =>
  (cm * HEIGHT) / (2 * (3000 - height) * Math.tan((17.5 * Math.PI) / 180));

export function assertNear(actual: number, expected: number, slack: number): void {
  assert.ok(Math.abs(actual - expected) <= slack, `${actual} is not within ${slack} of ${expected}`);
}

export function csvRow(tick: number, id: number): Record<string, number> {
  const [header, ...rows] = readFileSync(join(folder, "t.csv"), "utf8")
    .split("\n")
    .map((line) => line.split(","));
  const row = rows.find((cells) => Number(cells[0]) === tick && Number(cells[2]) === id) ?? [];
  return Object.fromEntries(header.map((name, i) => [name, Number(row[i])]));
}

export const walker = {
  duration: 3,
  level: [floor],
  profiles: { default: { walk_speed: 300 } },
  characters: [
    { position: [0, -500, 300], script: [{ mode: "flying" }] },
    { position: [-400, 200, 0], script: [{ move: [1, 0, 0] }] },
  ],
};
