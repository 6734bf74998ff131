import { showFailure } from "./failure";
import { showHeading } from "./heading";
import { Recording } from "./recording";
import { Viewer } from "./viewer";

/** Undefined if `make` throws, which the page then says. */
function attempt<T>(cause: string, make: () => T): T | undefined {
  try {
    return make();
  } catch (fault) {
    showFailure(`${cause} (${fault instanceof Error ? fault.message : String(fault)})`);
    return undefined;
  }
}

document.documentElement.dataset.whole = "";
const recording = attempt("The file is damaged. Get it again.", () => new Recording());
if (recording) {
  showHeading(recording.manifest);
  attempt("It needs a browser with WebGL 2.", () => new Viewer(recording).start());
}
