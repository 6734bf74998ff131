// Whoever cannot arrive: a badge over each, and a panel that counts them by cause.
import { Badges, OVER_HEAD } from "./badges";
import { TROUBLE_COLOUR } from "./colours";
import { byId, element } from "./dom";
import type { Moment } from "./moment";
import { numberText } from "./numbers";
import type { Recording } from "./recording";
import { holds, type Slab } from "./storeys";

const MOST_IDS_LISTED = 4;

function buttonFor(text: string, title: string, pressed: () => void): HTMLElement {
  return Object.assign(element("button", "", text), { title, onclick: pressed });
}

export class Troubles {
  readonly badges = new Badges("warning", TROUBLE_COLOUR);
  private readonly list = byId("trouble-list", HTMLElement);
  private listed = "";

  constructor(
    private readonly recording: Recording,
    private readonly visit: (id: number) => void,
    private readonly seek: (time: number) => void,
  ) {
    byId("troubles", HTMLElement).hidden = recording.totals.troubled.every((count) => count === 0);
  }

  show(moment: Moment, slab: Slab): void {
    const { manifest, totals } = this.recording;
    const { id, progress, half_height } = moment.frame;
    const causes = totals.troubledBy.map((counts, i) => ({
      name: manifest.words.progress[manifest.first_trouble + i],
      count: counts[moment.index],
      ids: [] as number[],
    }));
    const places = [];
    for (let row = 0; row < moment.count; ++row) {
      if (progress[row] < manifest.first_trouble) continue;
      const { ids } = causes[progress[row] - manifest.first_trouble];
      if (ids.length < MOST_IDS_LISTED) ids.push(id[row]);
      if (holds(slab, moment.z[row]))
        places.push(moment.feet(row).setZ(moment.z[row] + 2 * half_height[row] + OVER_HEAD));
    }
    this.badges.show(places);

    const present = causes.filter(({ count }) => count > 0);
    const next = present.length > 0 ? -1 : this.nextTrouble(moment.index);
    // Buttons that were made anew in each frame could be neither clicked nor focused.
    const wanted = JSON.stringify([present, next]);
    if (wanted === this.listed) return;
    this.listed = wanted;
    this.list.replaceChildren(
      ...present.flatMap(({ name, count, ids }) => [
        element("p", "", element("strong", "", numberText(count)), ` ${name}`),
        element(
          "div",
          "ids",
          ...ids.map((each) => buttonFor(String(each), "Go to this character", () => this.visit(each))),
        ),
      ]),
    );
    if (next < 0) return;
    const time = this.recording.times[next];
    const go = buttonFor(`See ${numberText(time, 2)} s`, "Go to a time when someone cannot", () =>
      this.seek(time),
    );
    this.list.append(element("div", "row", element("span", "", "Nobody now"), go));
  }

  /** The frame in which there is next any, going round from the end to the start; -1 for none. */
  private nextTrouble(index: number): number {
    const { troubled } = this.recording.totals;
    const later = troubled.findIndex((count, i) => i > index && count > 0);
    return later >= 0 ? later : troubled.findIndex((count) => count > 0);
  }
}
