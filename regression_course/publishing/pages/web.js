// A table, formula or picture that is wider than the screen must scroll by keyboard too.
function offerScrolling() {
  for (const part of document.querySelectorAll("table, pre, p, math, figure")) {
    if (part.scrollWidth > part.clientWidth + 1 && part.clientWidth) part.tabIndex = 0;
    else part.removeAttribute("tabindex");
  }
}

document.fonts.ready.then(offerScrolling);
addEventListener("resize", offerScrolling);
addEventListener("change", offerScrolling);
addEventListener("toggle", offerScrolling, true);
