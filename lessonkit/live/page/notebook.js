// The player in a notebook: ipywidgets for controls, and frames from the kernel.

const KERNEL_GONE = ["restarting", "autorestarting", "terminating", "dead"];

async function widgetView(manager, id) {
  return id && manager.create_view(await manager.get_model(id));
}

function widgetControl({ track, play }, [slider, button], moved) {
  track.append(slider.el);
  slider.trigger("displayed");
  if (button) {
    play.append(button.el);
    button.trigger("displayed");
    const [start, stop] = button.el.querySelectorAll("button");
    start.ariaLabel = "Play or pause";
    stop.ariaLabel = "Back to the start";
  }
  // The slider's model hears of a move only at its end, so a drag sends nothing to the kernel.
  const { noUiSlider } = track.querySelector(".noUi-target");
  noUiSlider.on("update", moved);
  let saving;
  return {
    handle: track.querySelector(".noUi-handle"),
    get: () => Number(noUiSlider.get()),
    set(notch) {
      noUiSlider.set(notch);
      slider.model.set("index", notch, { updated_view: slider });
      clearTimeout(saving);
      // By then a rerun may have closed the slider.
      saving = setTimeout(() => slider.model.comm && slider.model.save_changes(), 300);
    },
    stop: () => button?.model.get("playing") && button.model.pause(),
  };
}

// Shift+Enter centres the next cell, which pushes the view off the top. Run All selects the last.
function bringIntoSight(root) {
  const cell = root.closest(".jp-Cell");
  const cells = [...(cell?.closest(".jp-Notebook")?.querySelectorAll(".jp-Cell") ?? [])];
  const next = cells[cells.indexOf(cell) + 1];
  if (next?.classList.contains("jp-mod-active") && cell.querySelector(".live-view") === root) {
    root.scrollIntoView({ block: "nearest" });
  }
}

async function render({ model, el }) {
  const manager = model.widget_manager;
  const rows = await Promise.all(
    model.get("rows").map((ids) => Promise.all(ids.map((id) => widgetView(manager, id)))),
  );
  const channel = await manager.get_model(model.get("channel"));
  const store = new Store((request) => channel.send(request));
  channel.on("msg:custom", store.receive, store);
  const control = (row, k, moved) => widgetControl(row, rows[k], moved);
  const player = new Player(el, model.get("view"), store, control);
  // The still is an output of its own, which shows wherever this rule is not alive.
  element("style", "rule", el).textContent = `.${model.get("still")} { display: none; }`;

  const end = () => player.end(`Python has stopped or restarted. ${model.get("advice")}`);
  const onStatus = (_, status) => KERNEL_GONE.includes(status) && end();
  const { kernel } = manager;
  kernel?.statusChanged.connect(onStatus);
  kernel?.disposed.connect(end);
  const arrival = new ResizeObserver(() => {
    if (!player.root.offsetHeight) return;
    arrival.disconnect();
    setTimeout(() => bringIntoSight(player.root), 150); // after JupyterLab's own scrolling
  });
  arrival.observe(player.root);

  return () => {
    kernel?.statusChanged.disconnect(onStatus);
    kernel?.disposed.disconnect(end);
    channel.off("msg:custom", store.receive, store);
    arrival.disconnect();
    player.end("");
    rows.flat().forEach((view) => view.remove());
  };
}

export default { render };
