"""What Chromium makes of each view's SVG is what matplotlib makes of the same marks."""

import io

import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image, ImageFilter

from .course import NUMBERS, lesson, move, svg_of, values_of

SCALE = 2


def by_matplotlib(view):
    view.figure.set_dpi(72 * SCALE)
    renderer = RendererAgg(*view.figure.bbox.size.astype(int), 72 * SCALE)
    for mark in view.moving:
        mark.draw(renderer)
    view.figure.set_dpi(72)
    marks = Image.fromarray(np.asarray(renderer.buffer_rgba()))
    return Image.alpha_composite(Image.new("RGBA", marks.size, "white"), marks)


def by_chromium(page, view):
    width, height = SCALE * view.figure.bbox.size
    style = f"body {{margin: 0}} body > svg {{width: {width}px; height: {height}px}}"
    box = f'viewBox="0 0 {width / SCALE} {height / SCALE}" stroke-linejoin="round"'
    upwards = f'transform="matrix(1 0 0 -1 0 {height / SCALE})"'
    page.set_content(f"<style>{style}</style><svg {box}><g {upwards}>{svg_of(view)}</g></svg>")
    clip = {"x": 0, "y": 0, "width": int(width), "height": int(height)}
    return Image.open(io.BytesIO(page.screenshot(clip=clip)))


def blurred(image):
    """The two differ by a pixel in where a mark falls, and in where a line's dashes start."""
    thick = image.convert("RGB").filter(ImageFilter.MinFilter(5))
    return np.array(thick.filter(ImageFilter.BoxBlur(10)), int)


@pytest.mark.parametrize("number", NUMBERS)
def test_the_live_picture_matches_the_still_one(browser, number):
    page = browser.new_page(viewport={"width": 1900, "height": 800})
    for view in lesson(number).views:
        starts = [slider.value for slider in view.sliders]
        ends = [[values_of(slider)[end] for slider in view.sliders] for end in (0, -1)]
        for values in [*ends, starts]:
            move(view, *values)
            expected, found = blurred(by_matplotlib(view)), blurred(by_chromium(page, view))
            assert expected.min() < 170
            assert np.abs(expected - found).max() < 60, (view.description, values)
    page.close()
