// What a mouse or fingers do on the plot. Places are in its pixels.

const SLIP = { mouse: 4, finger: 10 }; // pixels that a press may move and still be a tap
const isFinger = ({ pointerType }) => pointerType !== "mouse";
const apart = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

export class Gestures {
  #pointers = new Map(); // where each pressed one is
  #ended = new AbortController();
  #press = null; // the first pointer's start, and what it has become

  // `to` is told: hover(place), tap(place, press), move(from, to, factor), trace(outline), lasso(outline, press)
  // and release(). It is asked: dragOf(isFinger), which gives "lasso", "pan" or "scroll", and takesWheel(event).
  constructor(plot, to) {
    [this.plot, this.to] = [plot, to];
    const on = (target, name, act) => target.addEventListener(name, act, { passive: false, signal: this.#ended.signal });
    on(plot, "pointerdown", (event) => this.#down(event));
    on(window, "pointermove", (event) => this.#move(event));
    on(window, "pointerup", (event) => this.#up(event, true));
    on(window, "pointercancel", (event) => this.#up(event, false)); // the page has begun to scroll
    on(plot, "pointermove", (event) => isFinger(event) || this.isPressed || to.hover(this.#placeOf(event)));
    on(plot, "pointerleave", (event) => isFinger(event) || to.hover(null));
    // The browser knows a tap from the touch that stops a scroll.
    on(plot, "click", ({ target }) => {
      if (this.#press && !this.#press.drag) to.tap(this.#press.start, { ...this.#press, target });
      this.#press = null;
    });
    // Or Safari would scroll the page with two fingers, and Chromium would spend the next tap on stopping a fling.
    on(plot, "touchmove", (event) => {
      const isOwnDrag = this.isPressed && ["pan", "lasso"].includes(this.#press?.drag);
      if (isOwnDrag && event.cancelable) event.preventDefault();
    });
    on(plot, "wheel", (event) => {
      if (!to.takesWheel(event)) return;
      event.preventDefault();
      const pixels = Math.max(-200, Math.min(200, event.deltaY * (event.deltaMode ? 30 : 1)));
      to.move(this.#placeOf(event), this.#placeOf(event), Math.exp(-pixels / 400));
    });
  }

  get isPressed() {
    return this.#pointers.size > 0;
  }

  stop() {
    this.#ended.abort();
  }

  #placeOf({ clientX, clientY }) {
    const { left, top } = this.plot.getBoundingClientRect();
    return [clientX - left - this.plot.clientLeft, clientY - top - this.plot.clientTop];
  }

  #down(event) {
    if (event.isPrimary) [this.#press, this.#pointers] = [null, new Map()];
    if (event.button || event.target.closest("button")) return;
    const start = this.#placeOf(event);
    this.#pointers.set(event.pointerId, start);
    if (this.#pointers.size === 1) this.#press = { start, isFinger: isFinger(event), adds: event.shiftKey, outline: [start] };
    else this.#begin("pan");
  }

  #begin(drag) {
    this.#press.drag = drag;
    this.to.trace([]);
    // What was pressed may be drawn anew during the drag.
    for (const id of this.#pointers.keys()) this.plot.setPointerCapture(id);
  }

  #move(event) {
    const [press, from] = [this.#press, this.#pointers.get(event.pointerId)];
    if (!from || !press) return;
    const place = this.#placeOf(event);
    if (!press.drag && apart(place, press.start) <= SLIP[press.isFinger ? "finger" : "mouse"]) return;
    if (!press.drag) this.#begin(this.to.dragOf(press.isFinger));
    const [, other] = [...this.#pointers].find(([id]) => id !== event.pointerId) ?? [];
    this.#pointers.set(event.pointerId, place);
    if (other) {
      const middle = (one) => one.map((value, n) => (value + other[n]) / 2);
      const span = (one) => Math.max(apart(one, other), SLIP.finger);
      this.to.move(middle(from), middle(place), span(place) / span(from));
    } else if (press.drag === "pan") {
      this.to.move(from, place, 1);
    } else if (press.drag === "lasso") {
      press.outline.push(place);
      this.to.trace(press.outline);
    }
  }

  #up(event, isFinished) {
    if (!this.#pointers.delete(event.pointerId) || this.isPressed) return;
    this.to.trace([]);
    if (isFinished && this.#press?.drag === "lasso" && this.#press.outline.length > 2) this.to.lasso(this.#press.outline, this.#press);
    this.to.release();
  }
}
