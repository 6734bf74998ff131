// The clock, and the bar that controls it.
import { byId, followFinger } from "./dom";
import { numberText, placeOf } from "./numbers";

export class Playback {
  time: number;
  playing = false;
  private readonly start: number;
  private readonly end: number;
  private readonly button = byId("play", HTMLButtonElement);
  private readonly slider = byId("time", HTMLInputElement);
  readonly rate = byId("rate", HTMLSelectElement);

  constructor(
    private readonly times: number[],
    private readonly changed: () => void,
  ) {
    this.time = this.start = times[0];
    this.end = times[times.length - 1];
    Object.assign(this.slider, { min: this.start, max: this.end });
    this.slider.oninput = () => this.scrub(this.slider.valueAsNumber);
    followFinger(this.slider);
    this.rate.onchange = changed;
    this.button.onclick = () => this.toggle();
    this.seek(this.start);
  }

  toggle(): void {
    this.setPlaying(!this.playing);
  }

  scrub(time: number): void {
    this.setPlaying(false);
    this.seek(time);
  }

  step(frames: number): void {
    const index = placeOf(this.times, this.time + 1e-6) + frames;
    this.scrub(this.times[Math.min(Math.max(index, 0), this.times.length - 1)]);
  }

  /** By `seconds` of the viewer's time. The end is shown once, and then it starts again. */
  advance(seconds: number): void {
    if (this.playing)
      this.seek(this.time < this.end ? this.time + seconds * Number(this.rate.value) : this.start);
  }

  setPlaying(playing: boolean): void {
    this.playing = playing && this.end > this.start;
    this.button.textContent = this.playing ? "Pause" : "Play";
    this.changed();
  }

  private seek(time: number): void {
    this.time = Math.min(Math.max(time, this.start), this.end);
    this.slider.value = String(this.time);
    byId("clock", HTMLOutputElement).value = `${numberText(this.time, 2)} / ${numberText(this.end, 2)} s`;
    this.changed();
  }
}
