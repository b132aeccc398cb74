// Runs in the page: moves the last view's first slider, and notes each change to the picture.
() => {
  const output = [...document.querySelectorAll(".jp-OutputArea-output:has(.noUi-target)")].at(-1);
  output.scrollIntoView({ block: "center" });
  const slider = output.querySelector(".noUi-target");
  const control = slider.closest(".widget-slider");
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  let changed = 0;
  const note = () => (changed = performance.now());

  new MutationObserver((changes) => changes.some((c) => !control.contains(c.target)) && note())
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

  const settle = async (since, quiet) => {
    for (let tries = 0; tries < 600; tries++) {
      await pause(50);
      if (changed > since && performance.now() - changed > quiet) return changed - since;
    }
    throw new Error("The picture never came to rest.");
  };

  window.latency = (position, quiet) => {
    const start = performance.now();
    slider.noUiSlider.set(position);
    return settle(start, quiet);
  };

  // A new position on every display frame for two seconds, back and forth.
  window.drag = async (quiet) => {
    const start = performance.now();
    let frames = 0, seen = changed, released = start;
    sent = 0;
    for (let k = 0; performance.now() - start < 2000; k++) {
      released = performance.now();
      slider.noUiSlider.set(Math.abs((k % 120) - 60));
      await new Promise(requestAnimationFrame);
      frames += changed !== seen;
      seen = changed;
    }
    // A picture that arrives in pieces over several display frames still counts once.
    return [Math.min(frames, sent) / 2, await settle(released, quiet)];
  };
}
