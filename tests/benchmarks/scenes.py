"""The descent view, rebuilt on each peer. All get the same rates and the same quick maths."""

import ipywidgets as widgets
import numpy as np
from IPython.display import display

from helpers import datasets, explore
from helpers.loss_panels import steps_to_draw
from helpers.surface import Surface
from lessonkit.live.sliders import rate_slider

X, Y = datasets.pizza()["diameter"], datasets.pizza()["price"]
SURFACE, STEPS = Surface(X, Y), 1000
LIMITS = [(5, 19, -1, 20), (-0.1, 1.9, -0.5, 3.5), (1, 10_000, 1, 2000)]


def new_slider():
    """ipywidgets' own slider, on the view's rates."""
    return widgets.SelectionSlider(options=rate_slider(SURFACE.limit).values, index=60)


def moving(rate):
    """The x and y of the line, the path and the loss curve."""
    path = SURFACE.batch_path(np.zeros(2), rate, STEPS)
    losses = SURFACE.losses(path)
    steps, ends = steps_to_draw(losses), np.array([5, 19])
    return [(ends, path[-1, 0] * ends + path[-1, 1]), path[steps].T, (steps + 1, losses[steps])]


def rings():
    turn = np.linspace(0, 2 * np.pi, 200)
    for radius in (0.5, 1.6, 3.4, 6, 9.5, 13.6, 18):
        tilt = radius * np.cos(turn) / X.std()
        yield (
            SURFACE.best[0] + tilt,
            SURFACE.best[1] + radius * np.sin(turn) - tilt * X.mean(),
        )


def ours():
    explore.descent(X, Y, iterations=STEPS)


def views_of(number):
    """A lesson's views, each under a line that names it."""
    from ..course import lesson  # It switches matplotlib's backend, which the peers need.

    for view in lesson(number).views:
        print(number, view.update.__qualname__.partition(".")[0])
        view.show()


def bqplot():
    import bqplot as bq

    slider, figures, lines = new_slider(), [], []
    for k, ((x, y), (left, right, low, high)) in enumerate(zip(moving(slider.value), LIMITS)):
        scale = bq.LogScale if k == 2 else bq.LinearScale
        scales = {"x": scale(min=left, max=right), "y": scale(min=low, max=high)}
        lines.append(bq.Lines(x=x, y=y, scales=scales))
        ring_x, ring_y = np.array(list(rings())).swapaxes(0, 1)
        still = [bq.Scatter(x=X, y=Y, scales=scales), bq.Lines(x=ring_x, y=ring_y, scales=scales)]
        axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")]
        size = {"width": "290px", "height": "330px"}
        figures.append(bq.Figure(marks=[*still[k : k + 1], lines[k]], axes=axes, layout=size))

    def update(_):
        for line, (x, y) in zip(lines, moving(slider.value)):
            with line.hold_sync():
                line.x, line.y = x, y

    slider.observe(update, "value")
    display(widgets.VBox([slider, widgets.HBox(figures)]))


def pyplot_figure(rate):
    import matplotlib.pyplot as plt

    figure, panels = plt.subplots(1, 3, figsize=(8.5, 3.3))
    panels[0].plot(X, Y, "o")
    for ring in rings():
        panels[1].plot(*ring, color="grey")
    panels[2].set(xscale="log", yscale="log")
    panels[2].minorticks_off()
    for panel, limits in zip(panels, LIMITS):
        panel.axis(limits)
    return figure, [panel.plot(*curve)[0] for panel, curve in zip(panels, moving(rate))]


def ipympl():
    import matplotlib.pyplot as plt

    plt.switch_backend("module://ipympl.backend_nbagg")
    slider = new_slider()
    with plt.ioff():
        figure, lines = pyplot_figure(slider.value)

    def update(_):
        for line, curve in zip(lines, moving(slider.value)):
            line.set_data(*curve)
        figure.canvas.draw_idle()

    slider.observe(update, "value")
    display(widgets.VBox([slider, figure.canvas]))


def interact():
    import matplotlib.pyplot as plt

    @widgets.interact(rate=new_slider())
    def draw(rate):
        pyplot_figure(rate)
        plt.show()
