// Put each live view in place of its still. A lesson's script of frames calls this.
function showViews(viewsByCell) {
  for (const [cell, views] of Object.entries(viewsByCell)) {
    document.querySelectorAll(`[data-cell="${cell}"] > .view`).forEach((figure, k) => {
      figure.replaceChildren();
      figure.player = liveView(figure, views[k]);
    });
  }
}
