import { byId } from "./dom";
import { showHeading } from "./heading";
import { Recording } from "./recording";
import { Viewer } from "./viewer";

try {
  const recording = new Recording();
  showHeading(recording.manifest);
  new Viewer(recording).start(new URLSearchParams(location.hash.slice(1)));
} catch (fault) {
  byId("notice", HTMLElement).textContent = `The replay cannot be shown. It needs WebGL 2. ${String(fault)}`;
  throw fault;
}
