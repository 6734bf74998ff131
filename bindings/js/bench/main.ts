// usage: node bench/main.ts THRONG_COMMAND. It prints the tables of docs/web.md.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Field, Space, Throng } from "throng";
import { jolt, rapier } from "./peers.ts";
import { type Crowd, type Scene, TICK, town, wander } from "./scene.ts";

const [COUNT, TURN, TURNS] = [2000, 60, 5]; // after one turn of warm-up

async function throng({ vertices, indices, places, speed }: Scene): Promise<Crowd> {
  const world = (await Throng.load()).createWorld({ space: Space.Gltf });
  world.addBody(world.addMesh({ vertices, indices }));
  const crowd = world.addCharacters(world.addProfile({ walkSpeed: speed, collideCharacters: false }), places);
  const matrices = new Float32Array(16 * COUNT);
  const feet = places.slice();
  const step = (inputs: Float32Array) => {
    const began = performance.now();
    world.write(Field.MoveInput, crowd, inputs);
    world.step(TICK);
    world.readTransforms(crowd, 1, matrices);
    const taken = performance.now() - began;
    world.read(Field.Position, crowd, feet);
    return taken;
  };
  return { feet, step };
}

// Nanoseconds a character-step and metres a second, for each.
function takeTurns(crowds: Crowd[]): { time: number; speed: number }[] {
  const totals = crowds.map(() => ({ time: 0, speed: 0 }));
  for (let turn = 0; turn <= TURNS; ++turn) {
    const inputs = Array.from({ length: TURN }, (_, tick) => wander(COUNT, turn * TURN + tick));
    const share = turn === 0 ? 0 : 1 / (TURNS * TURN * COUNT);
    crowds.forEach((crowd, index) => {
      for (const input of inputs) {
        const before = crowd.feet.slice();
        totals[index].time += crowd.step(input) * 1e6 * share;
        for (let x = 0; x < before.length; x += 3)
          totals[index].speed +=
            (Math.hypot(crowd.feet[x] - before[x], crowd.feet[x + 2] - before[x + 2]) / TICK) * share;
      }
    });
  }
  return totals;
}

function linesOf(prefix: string, numbers: ArrayLike<number>): string {
  return Array.from(
    { length: numbers.length / 3 },
    (_, i) => `${prefix}${numbers[3 * i]} ${numbers[3 * i + 1]} ${numbers[3 * i + 2]}\n`,
  ).join("");
}

function nativeTime({ vertices, indices, places, speed }: Scene): number {
  const folder = mkdtempSync(join(tmpdir(), "throng-"));
  writeFileSync(
    join(folder, "town.obj"),
    linesOf("v ", vertices) +
      linesOf(
        "f ",
        indices.map((i) => i + 1),
      ),
  );
  writeFileSync(join(folder, "town.spawn"), linesOf("", places));
  const scenario = {
    duration: (TURNS + 1) * TURN * TICK,
    level: [{ mesh: "town.obj", units: "m", up: "y" }],
    profiles: { default: { walk_speed: 100 * speed, collide_characters: false } },
    crowds: [{ count: COUNT, spawn: { file: "town.spawn", units: "m", up: "y" }, wander: {} }],
  };
  writeFileSync(join(folder, "town.json"), JSON.stringify(scenario));
  const flags = ["--backend", "sse4", "--threads", "1", "--summary", "summary.json"];
  execFileSync(process.argv[2], ["run", "town.json", ...flags], { cwd: folder, stdio: "pipe" });
  const summary = JSON.parse(readFileSync(join(folder, "summary.json"), "utf8")) as {
    ns_per_character_step: number;
  };
  rmSync(folder, { recursive: true });
  return summary.ns_per_character_step;
}

const whole = (value: number) => Math.round(value).toLocaleString("en");

console.log("| ns a character-step | Throng | Jolt | Rapier | The faster / Throng | Throng / native SSE4 |");
console.log("|---|--:|--:|--:|--:|--:|");
for (const [name, speed] of [
  ["Walking", 1.4],
  ["Running", 6],
] as const) {
  const scene = town(COUNT, speed);
  const runs = takeTurns([await throng(scene), await jolt(scene), await rapier(scene)]);
  const cells = runs.map((run) => `${whole(run.time)} (${run.speed.toFixed(2)} m/s)`);
  const lead = Math.min(runs[1].time, runs[2].time) / runs[0].time;
  console.log(
    `| ${name} | ${cells.join(" | ")} | **${lead.toFixed(1)}** | ${(runs[0].time / nativeTime(scene)).toFixed(2)} |`,
  );
}

const dist = new URL("../dist/", import.meta.url);
const scripts = readdirSync(dist).filter((name) => name.endsWith(".js"));
console.log("\n| Download | KiB | With gzip |\n|---|--:|--:|");
for (const [name, files] of [
  ["The module", ["throng.wasm"]],
  ["All scripts, before minifying", scripts],
] as const) {
  const bytes = Buffer.concat(files.map((file) => readFileSync(new URL(file, dist))));
  console.log(`| ${name} | ${whole(bytes.length / 1024)} | ${whole(gzipSync(bytes).length / 1024)} |`);
}
