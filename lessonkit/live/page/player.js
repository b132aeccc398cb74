// A live view in the page: a row for each slider, the picture, and the readout.
// Python works out every frame. This only shows the one that the sliders point to.

function element(tag, name, parent) {
  const made = parent.appendChild(document.createElement(tag));
  made.className = `live-${name}`;
  return made;
}

const longest = (texts) => Math.max(1, ...texts.map((text) => text.length));

// Frames as Python packs them, by their keys. Each is the readout, then the SVG of each mark.
async function unpack(bytes) {
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { pieces, frames } = await new Response(text).json();
  return new Map(frames.map(([key, ...used]) => [key, used.map((k) => pieces[k])]));
}

// A number as people type it: −2, 1,000, 0,3 or .3. Anything else is NaN.
function typedNumber(text) {
  const digits = text.replaceAll("−", "-").replace(/\s/g, "");
  const grouped = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(digits);
  return digits ? Number(digits.replaceAll(",", grouped ? "" : ".")) : NaN;
}

// The notch that is nearest to a typed number, or that starts with typed words. Otherwise −1.
function typedNotch(stops, text) {
  const numbers = stops.map(typedNumber);
  const known = numbers.filter(Number.isFinite);
  const within = Math.min(Math.max(typedNumber(text), Math.min(...known)), Math.max(...known));
  const gaps = numbers.map((number) => Math.abs(number - within));
  const least = Math.min(...gaps.filter(Number.isFinite));
  if (Number.isFinite(least)) return gaps.indexOf(least);
  return text ? stops.findIndex((stop) => stop.toLowerCase().startsWith(text.toLowerCase())) : -1;
}

class Player {
  // `frames` has get(key), and want(player), which it answers by calling player.show().
  // `control(row, k, moved)` puts slider k in its row, and returns its get, set, stop and handle.
  constructor(parent, view, frames, control) {
    Object.assign(this, { view, frames });
    this.root = element("div", "view", parent);
    this.rows = element("div", "rows", this.root);
    this.#addPicture();
    this.readout = element("p", "readout", this.root);
    this.readout.role = "status";
    this.readout.classList.add("tex2jax_ignore", "mathjax_ignore");
    this.note = element("p", "note", this.stage);
    this.note.role = "status";
    this.#measure();

    this.place = view.controls.map(({ start }) => start);
    this.#paint(view.first);
    this.boxes = [];
    this.controls = view.controls.map((_, k) => this.#addRow(k, control));
    this.grips = view.drags.map((drag) => new Grip(this, drag));
    this.lastMoved = []; // which sliders
    this.#readControls();
    this.show();
    this.root.addEventListener("keydown", (event) => this.#leave(event), true);
    this.watcher = new IntersectionObserver((seen) => this.#sighted(seen.at(-1).isIntersecting));
    this.watcher.observe(this.root);
  }

  // A frame's number: the sliders' notches are its digits.
  key(place = this.place) {
    return place.reduce((key, notch, k) => key * this.view.controls[k].stops.length + notch, 0);
  }

  // Set some sliders, by their numbers, to these notches.
  move(sliders, notches) {
    if (this.ended) return;
    this.setting = true;
    sliders.forEach((k, j) => this.controls[k].set(notches[j]));
    this.setting = false;
    this.#moved(sliders);
  }

  show() {
    if (this.ended) return;
    const frame = this.frames.get(this.key());
    if (frame) this.#paint(frame);
    if (this.key(this.painted) === this.key()) {
      if (this.root.classList.contains("live-behind")) this.say("");
      this.root.classList.remove("live-behind");
      clearTimeout(this.patience);
      this.patience = null;
    } else {
      this.patience ??= setTimeout(() => {
        this.root.classList.add("live-behind");
        this.say(this.frames.delay);
      }, 400);
    }
  }

  say(text) {
    if (this.note.textContent !== text) this.note.textContent = text;
  }

  // No more frames will come. The sliders go back to the one in the picture, and stay there.
  end(reason) {
    this.controls.forEach((control) => control.stop());
    this.move([...this.place.keys()], this.painted);
    this.show();
    this.ended = true;
    this.rows.inert = true;
    this.root.classList.add("live-ended");
    this.say(reason);
    this.watcher.disconnect();
    clearTimeout(this.rest);
  }

  #addPicture() {
    const { background, width, height, first } = this.view;
    this.stage = element("div", "stage", this.root);
    this.stage.innerHTML = background;
    const overlay = element("div", "overlay", this.stage);
    overlay.innerHTML = `<svg viewBox="0 0 ${width} ${height}" stroke-linejoin="round"
      aria-hidden="true"><g transform="matrix(1 0 0 -1 0 ${height})">
      ${"<g></g>".repeat(first.length - 1)}</g></svg>`;
    this.marks = [...overlay.querySelectorAll("g > g")];
  }

  // What the style sheet needs in order to line up the rows, and to fit the view in the window.
  #measure() {
    const { controls, width, height } = this.view;
    const sizes = {
      width,
      height,
      rows: controls.length,
      label: longest(controls.map(({ label }) => label)),
      value: longest(controls.flatMap(({ stops }) => stops)),
    };
    for (const name in sizes) this.root.style.setProperty(`--live-${name}`, sizes[name]);
  }

  #addRow(k, control) {
    const { label, stops } = this.view.controls[k];
    const row = element("div", "row", this.rows);
    element("span", "label", row).textContent = label;
    const track = element("div", "track", row);
    const box = (this.boxes[k] = element("input", "value", row));
    box.size = longest(stops);
    const play = element("div", "play", row);
    const made = control({ track, play }, k, () => this.#moved([k]));
    made.handle.ariaLabel = label;
    Object.assign(box, { ariaLabel: `${label}, to type`, autocomplete: "off", spellcheck: false });
    box.addEventListener("focus", () => {
      made.stop();
      box.select();
    });
    box.addEventListener("mousedown", (event) => {
      event.preventDefault(); // It would undo the selection, and typing would add to the number.
      box.focus();
      box.select();
    });
    box.addEventListener("blur", () => box.value !== box.defaultValue && this.#typed(k));
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.#typed(k);
      box.select();
    });
    box.dataset.lmSuppressShortcuts = true; // To JupyterLab, a digit would make the cell a heading.
    return made;
  }

  #typed(k) {
    const { label, stops } = this.view.controls[k];
    const text = this.boxes[k].value.trim();
    const notch = typedNotch(stops, text);
    if (notch >= 0) this.move([k], [notch]);
    const used = (this.boxes[k].value = stops[this.place[k]]);
    const exact = Number.isNaN(typedNumber(text)) || typedNumber(text) === typedNumber(used);
    const missed = text && (notch < 0 || !exact);
    this.say(missed ? `The slider has no notch at ${text}. It uses ${label} = ${used}.` : "");
  }

  #readControls() {
    this.place = this.controls.map((control) => control.get());
    this.place.forEach((notch, k) => {
      const text = this.view.controls[k].stops[notch];
      this.controls[k].handle.ariaValueText = text;
      if (this.boxes[k].defaultValue === text) return; // Leave alone what is being typed.
      this.boxes[k].value = this.boxes[k].defaultValue = text;
    });
  }

  #moved(sliders) {
    if (!this.controls || this.setting || this.ended) return;
    this.#readControls();
    if (!this.patience) this.say("");
    this.grips.forEach((grip) => grip.follow());
    this.lastMoved = sliders;
    this.resting = false;
    this.root.removeAttribute("data-settled");
    this.show();
    if (this.patience) this.frames.want(this);
    this.#awaitRest(60);
  }

  // Frames are fetched only for a view that stays in sight, so that Run All is not slowed.
  #sighted(inSight) {
    this.inSight = inSight;
    this.root.removeAttribute("data-settled");
    this.grips.forEach((grip) => grip.follow());
    if (inSight) this.#awaitRest(150);
  }

  #awaitRest(milliseconds) {
    clearTimeout(this.rest);
    this.rest = setTimeout(() => {
      this.resting = true;
      this.frames.want(this);
    }, milliseconds);
  }

  #paint(frame) {
    const [readout, ...marks] = frame;
    if (readout !== this.frame?.[0]) this.readout.textContent = readout;
    marks.forEach((svg, k) => {
      if (svg !== this.frame?.[k + 1]) this.marks[k].innerHTML = svg;
    });
    // Two frames can look alike, so tests and benchmarks need this to tell which is showing.
    if (frame !== this.frame) this.readout.dataset.frame = this.key();
    this.frame = frame;
    this.painted = this.place;
  }

  // Escape hands the keyboard back to the page. So do a presenter's PageUp and PageDown.
  #leave(event) {
    if (!["Escape", "PageUp", "PageDown"].includes(event.key)) return;
    this.boxes.forEach((box) => (box.value = box.defaultValue));
    event.target.blur();
    this.root.closest("[tabindex]")?.focus({ preventScroll: true });
    // A plain slider moves by default, and ipywidgets' one as soon as the key reaches it.
    if (event.target.type === "range") event.preventDefault();
    else if (event.target.role === "slider") event.stopPropagation();
  }
}
