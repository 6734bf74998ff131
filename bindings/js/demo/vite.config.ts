import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Scene } from "@babylonjs/core/scene.js";
import { Throng } from "throng";
import { defineConfig, type Plugin } from "vite";
import { buildLevel } from "./level.ts";

const baker: Plugin = {
  name: "bake-the-level",
  async generateBundle() {
    const { stage, chaser } = buildLevel(await Throng.load(), new Scene(new NullEngine()));
    stage.world.bakeNavigation(chaser);
    this.emitFile({ type: "asset", fileName: "level.bake", source: stage.world.saveNavigation() });
  },
};

export default defineConfig({
  base: "./",
  plugins: [baker],
  build: { outDir: "../../../build/web/demo", emptyOutDir: true, chunkSizeWarningLimit: 2000 },
});
