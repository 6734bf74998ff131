// Says what the run was, and what the replay leaves out.
import { byId } from "./dom";
import type { Manifest } from "./manifest";
import { counted, numberText } from "./numbers";

function noticeFor(manifest: Manifest): string {
  const kept = [];
  if (manifest.share < 1) kept.push(`${Number((100 * manifest.share).toPrecision(2))}% of the characters`);
  if (manifest.stride > manifest.every) kept.push(`one tick in ${numberText(manifest.stride)}`);
  if (manifest.simplified) kept.push("a simplified level");
  return [
    kept.length > 0 && `Thinned to stay under 50 MB: it shows ${new Intl.ListFormat("en-GB").format(kept)}.`,
    manifest.share < 1 && "Plots count everyone; the map is scaled up to match.",
    manifest.interrupted && "The run was interrupted.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function showHeading(manifest: Manifest): void {
  document.title = `${manifest.title} · Throng`;
  byId("title", HTMLElement).textContent = manifest.title;
  byId("facts", HTMLElement).textContent =
    `${counted(manifest.characters, "character")} · ${counted(manifest.triangles, "triangle")}`;
  byId("notice", HTMLElement).textContent = noticeFor(manifest);
}
