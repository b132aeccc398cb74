// The player with no Python: plain inputs for controls, and every frame packed in the page.

class PackedFrames {
  delay = "Unpacking the pictures…";

  constructor(base64) {
    this.base64 = base64;
  }

  get(key) {
    return this.held?.get(key);
  }

  want(player) {
    this.unpacking ??= this.#unpack().then(() => player.show());
  }

  async #unpack() {
    const text = atob(this.base64);
    this.held = await unpack(new Uint8Array(text.length).map((_, k) => text.charCodeAt(k)));
  }
}

function plainControl({ track, play }, { stops, start, interval }, moved) {
  const slider = element("input", "slider", track);
  const last = stops.length - 1;
  Object.assign(slider, { type: "range", max: last, value: start, oninput: moved });
  const control = {
    handle: slider,
    get: () => slider.valueAsNumber,
    set: (notch) => (slider.value = notch),
    stop: () => {},
  };
  if (!interval) return control;

  const button = element("button", "button", play);
  let timer;
  const step = () => {
    control.set(control.get() === last ? 0 : control.get() + 1);
    moved();
    if (control.get() === last) control.stop();
  };
  const begin = () => {
    Object.assign(button, { textContent: "❚❚", ariaLabel: "Pause", onclick: control.stop });
    timer = setInterval(step, interval);
    step();
  };
  control.stop = () => {
    clearInterval(timer);
    Object.assign(button, { textContent: "▶", ariaLabel: "Play", onclick: begin });
  };
  control.stop();
  const rewind = () => {
    control.stop();
    control.set(0);
    moved();
  };
  const back = element("button", "button", play);
  Object.assign(back, { textContent: "■", ariaLabel: "Back to the start", onclick: rewind });
  return control;
}

// Put a view, as `lessonkit.live.standalone.packed` gives it, at the end of `parent`.
window.liveView = (parent, view) =>
  new Player(parent, view, new PackedFrames(view.frames), (row, k, moved) =>
    plainControl(row, view.controls[k], moved),
  );
