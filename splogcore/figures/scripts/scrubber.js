// A slider through a column's periods. Its first stop shows them all.

import { html, shortened } from "./elements.js";

const PLAY_MS = 750;

export class Scrubber {
  // `choose` gets a period's label, or "" for all.
  constructor(strip, choose) {
    this.strip = strip;
    this.play = html("button", { type: "button" }, "Play");
    this.slider = html("input", { type: "range", min: 0, step: 1 });
    this.reading = html("output");
    strip.append(this.play, this.slider, this.reading);
    const moved = () => choose(this.labels[this.slider.value - 1] ?? "");
    const step = () => {
      this.slider.value = (Number(this.slider.value) + 1) % (this.labels.length + 1);
      if (this.slider.value === "0") this.stop();
      moved();
    };
    this.slider.oninput = () => {
      this.stop();
      moved();
    };
    this.play.onclick = () => {
      if (this.timer) return this.stop();
      [this.timer, this.play.textContent] = [setInterval(step, PLAY_MS), "Pause"];
      step();
    };
  }

  stop() {
    clearInterval(this.timer);
    [this.timer, this.play.textContent] = [null, "Play"];
  }

  show({ periods, period, x, absent, noun }) {
    this.strip.hidden = !periods;
    if (!periods) return this.stop();
    this.labels = periods.labels;
    const at = periods.labels.indexOf(period) + 1;
    const size = x.length - absent.size;
    const reading = `${shortened(periods.title, 24)}: ${at ? shortened(period, 32) : "all"}`;
    Object.assign(this.slider, { max: this.labels.length, value: at, ariaLabel: `Step through ${periods.title}`, ariaValueText: reading });
    this.reading.replaceChildren(html("b", {}, reading), ` ${size.toLocaleString("en")} ${noun}${size === 1 ? "" : "s"}`);
  }
}
