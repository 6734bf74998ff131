// This is the first thing in the file and the viewer is the last, so a file that was cut short still runs this.
import { showFailure } from "./failure";

addEventListener("DOMContentLoaded", () => {
  if (document.documentElement.dataset.whole === undefined)
    showFailure("The file was cut short, as by a download or a copy that did not finish. Get it again.");
});
