// Runs in the page: moves the controls in one output, and notes each change to its picture.
(output) => {
  output.scrollIntoView({ block: "center" });
  const ours = output.querySelector(".live-view");
  const sliders = [...output.querySelectorAll(".noUi-target")].map((each) => each.noUiSlider);
  const lastNotch = (slider) => slider.options.range.max;
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  let changed = 0;
  const note = () => (changed = performance.now());

  const inPicture = ({ target }) =>
    ours
      ? target.closest?.(".live-overlay, .live-readout")
      : !target.closest?.(".widget-slider");
  new MutationObserver((changes) => changes.some(inPicture) && note())
    .observe(output, { subtree: true, childList: true, attributes: true });
  const drawImage = CanvasRenderingContext2D.prototype.drawImage; // ipympl paints a canvas
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    drawImage.apply(this, args);
    note();
  };

  let sent = 0;
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    sent++;
    send.call(this, data);
  };

  // From `since` to the picture's last change, once it has been still for `quiet` milliseconds.
  const settle = async (since, quiet) => {
    for (let tries = 0; tries < 1500; tries++) {
      await pause(20);
      if (changed >= since && performance.now() - changed > quiet) return changed - since;
    }
    throw new Error("The picture never came to rest.");
  };

  // Pictures a second, when `step` makes a new move on every display frame.
  const rate = async (step, milliseconds) => {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    let frames = 0, seen = changed;
    sent = 0;
    for (let k = 0; performance.now() - start < milliseconds; k++) {
      step(k);
      await new Promise(requestAnimationFrame);
      frames += changed !== seen;
      seen = changed;
    }
    // A peer's picture that arrives in pieces over several display frames still counts once.
    return (1000 * (ours ? frames : Math.min(frames, sent))) / (performance.now() - start);
  };

  const jump = (slider, notches) =>
    slider.set((Number(slider.get()) + notches) % (lastNotch(slider) + 1));

  return {
    // Until the page holds the frames that it wants. A long page shifts as it is laid out.
    async arrive() {
      for (let tries = 0; !ours.hasAttribute("data-settled"); tries++) {
        if (tries > 300) throw new Error("The view never fetched its frames.");
        output.scrollIntoView({ block: "center" });
        await pause(200);
      }
    },

    async move(quiet) {
      const start = performance.now();
      jump(sliders[0], lastNotch(sliders[0]) > 23 ? 23 : 1);
      return settle(start, quiet);
    },

    // The hand takes 300 ms to go from one slider to another.
    async moveAfterAnother() {
      if (sliders.length < 2) return null;
      jump(sliders[1], 1);
      await pause(300);
      const start = performance.now();
      jump(sliders[0], 1);
      return settle(start, 0);
    },

    async slide(milliseconds, quiet) {
      const reach = Math.min(60, lastNotch(sliders[0]));
      const step = (k) => sliders[0].set(Math.abs((k % (2 * reach)) - reach));
      const frames = await rate(step, milliseconds);
      await settle(0, quiet);
      return frames;
    },

    // The last handle on the picture goes round in a circle.
    async drag(milliseconds) {
      const handle = [...output.querySelectorAll(".live-handle")].at(-1);
      if (!handle) return null;
      const [from, panel] = [handle, handle.parentNode].map((each) => each.getBoundingClientRect());
      const point = (type, clientX, clientY) =>
        handle.dispatchEvent(new PointerEvent(type, { pointerId: 1, clientX, clientY }));
      point("pointerdown", from.x + from.width / 2, from.y + from.height / 2);
      const step = (k) =>
        point(
          "pointermove",
          panel.x + panel.width * (0.5 + 0.25 * Math.cos(k)),
          panel.y + panel.height * (0.5 + 0.25 * Math.sin(k)),
        );
      return rate(step, milliseconds);
    },

    // The longest wait between pictures, over five steps of play. It should be the 200 ms of a step.
    async play() {
      const [start, rewind] = output.querySelectorAll(".widget-play button");
      if (!start) return null;
      rewind.click();
      await pause(300);
      const times = [performance.now()];
      start.click();
      while (times.length <= 5) {
        await settle(times.at(-1) + 0.01, 0);
        times.push(changed);
      }
      start.click();
      return Math.max(...times.slice(1).map((time, k) => time - times[k]));
    },
  };
}
