// Dragging on the picture. Python lists where the handles are at every notch of some sliders,
// and a drag moves those sliders to the notches that put the handles nearest to the hand.

// Every combination of notches on these sliders, in the order of Python's lists.
function combinations(view, sliders) {
  return sliders.reduce(
    (found, k) => found.flatMap((some) => view.controls[k].stops.map((_, n) => [...some, n])),
    [[]],
  );
}

class Grip {
  constructor(player, { sliders, box, places }) {
    Object.assign(this, { player, sliders, places });
    this.notches = combinations(player.view, sliders);
    const [left, top, width, height] = box;
    this.size = [width, height];
    this.panel = element("div", "panel", player.stage);
    Object.assign(this.panel.style, {
      left: `${(100 * left) / player.view.width}%`,
      top: `${(100 * top) / player.view.height}%`,
      width: `${(100 * width) / player.view.width}%`,
      height: `${(100 * height) / player.view.height}%`,
    });
    if (places[0].length === 2) this.bar = this.#grabbable("bar", (...hand) => this.#lift(...hand));
    this.handles = places[0].map((_, k) =>
      this.#grabbable("handle", (...hand) => this.#pull(k, ...hand)),
    );
  }

  // The handles' present places, from the panel's top left corner, in the figure's points.
  here() {
    const { place, view } = this.player;
    const digit = (index, k) => index * view.controls[k].stops.length + place[k];
    return this.places[this.sliders.reduce(digit, 0)];
  }

  follow() {
    const here = this.here();
    const [width, height] = this.size;
    const to = ([x, y]) => `translate(${(100 * x) / width}cqw, ${(100 * y) / height}cqh)`;
    this.handles.forEach((handle, k) => (handle.style.transform = to(here[k])));
    if (!this.bar) return;
    const [[x0, y0], [x1, y1]] = here;
    this.bar.style.transform = `${to(here[0])} rotate(${Math.atan2(y1 - y0, x1 - x0)}rad)`;
  }

  // One handle goes with the hand, and any others stay.
  #pull(k, start, dx, dy) {
    return start.map(([x, y], j) => (j === k ? [x + dx, y + dy] : [x, y]));
  }

  // The line through two handles keeps its tilt, and stays under the hand.
  #lift(start, dx, dy) {
    const [[x0, y0], [x1, y1]] = start;
    const tilt = x1 === x0 ? 0 : (y1 - y0) / (x1 - x0);
    return start.map(([x, y]) => [x, y + dy - tilt * dx]);
  }

  #grabbable(name, aim) {
    const part = element("div", name, this.panel);
    part.onpointerdown = (down) => {
      if (down.button !== 0) return;
      const start = this.here();
      const scale = this.size[0] / this.panel.getBoundingClientRect().width;
      part.setPointerCapture(down.pointerId);
      part.onpointermove = ({ clientX, clientY }) =>
        this.#approach(aim(start, scale * (clientX - down.clientX), scale * (clientY - down.clientY)));
    };
    part.onlostpointercapture = () => (part.onpointermove = null);
    // JupyterLab would take a press for the start of selecting text or cells.
    part.onmousedown = (event) => event.preventDefault();
    return part;
  }

  #approach(targets) {
    const miss = (sum, [x, y], k) => sum + (x - targets[k][0]) ** 2 + (y - targets[k][1]) ** 2;
    const misses = this.places.map((handles) => handles.reduce(miss, 0));
    const nearest = misses.indexOf(misses.reduce((a, b) => Math.min(a, b)));
    if (this.places[nearest] !== this.here()) this.player.move(this.sliders, this.notches[nearest]);
  }
}
