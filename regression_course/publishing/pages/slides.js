// Step through a lesson's slides, with the speaker's notes in a second window.

const [LARGEST, SMALLEST] = [36, 24]; // type, in px
const stage = document.querySelector("main");
const slides = [...document.querySelectorAll(".slide")];
let present = 0;
let notes = null; // their window

const steps = (selector = ".step") => [...slides[present].querySelectorAll(selector)];

function shrinkToFit() {
  const body = slides[present].querySelector(".body");
  const lines = steps("pre").flatMap((code) => code.textContent.split("\n"));
  body.style.setProperty("--columns", Math.max(1, ...lines.map((line) => line.length)));
  for (const picture of steps("figure > img[width]")) {
    const height = (picture.getAttribute("width") * picture.naturalHeight) / picture.naturalWidth;
    picture.style.minHeight = `calc(${height}px * var(--zoom))`;
  }
  for (let size = LARGEST; size >= SMALLEST; size -= 2) {
    body.style.fontSize = `${size}px`;
    if (body.scrollHeight <= body.clientHeight && body.scrollWidth <= body.clientWidth) break;
  }
}

function show(number, finished = false) {
  for (const view of steps(".view")) view.player?.controls.forEach((control) => control.stop());
  present = Math.max(0, Math.min(number, slides.length - 1));
  slides.forEach((slide, k) => (slide.hidden = k !== present));
  steps().forEach((step) => step.classList.toggle("shown", finished));
  shrinkToFit();
  document.querySelector("#count").textContent = `${present + 1} / ${slides.length}`;
  history.replaceState(null, "", `#${present + 1}`);
  writeNotes();
}

function next() {
  const [step] = steps(".step:not(.shown)");
  if (step) step.classList.add("shown");
  else if (present < slides.length - 1) show(present + 1);
}

function back() {
  const step = steps(".step.shown").at(-1);
  if (step) step.classList.remove("shown");
  else if (present > 0) show(present - 1, true);
}

function openNotes() {
  notes = open("", "notes", "width=720,height=800");
  if (!notes) return;
  const sheet = new URL("assets/reading.css", location.href).href;
  notes.document.head.innerHTML = `<title>Speaker's notes</title><link rel="stylesheet" href="${sheet}">`;
  notes.document.onkeydown = pressed;
  writeNotes();
}

function writeNotes() {
  if (!notes || notes.closed) return;
  const title = (slide) => slide?.querySelector("h1, h2").innerHTML ?? "the end";
  notes.document.body.innerHTML = `<h1>${present + 1}. ${title(slides[present])}</h1>
    ${slides[present].querySelector(".notes").innerHTML}
    <p class="aside">Next: ${title(slides[present + 1])}</p>`;
  notes.document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  notes.scrollTo(0, 0);
}

const blank = () => document.body.classList.toggle("blank");
const fillScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
const KEYS = {
  arrowright: next, arrowdown: next, pagedown: next, " ": next,
  arrowleft: back, arrowup: back, pageup: back,
  home: () => show(0), end: () => show(slides.length - 1),
  s: openNotes, f: fillScreen, b: blank, ".": blank,
};

function pressed(event) {
  const key = event.key.toLowerCase();
  const inControl = event.target.matches("input") || (key === " " && event.target.matches("button"));
  if (key === "enter" && event.target.matches("input")) event.target.blur();
  if (inControl && !key.startsWith("page")) return;
  if (!Object.hasOwn(KEYS, key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[key]();
}

// A slider that has been touched would keep the arrow keys. One reached by Tab still does.
function freeTheKeys({ target }) {
  if (!target.matches(".live-value")) setTimeout(() => document.activeElement.blur());
}

const scale = () => (stage.style.scale = Math.min(innerWidth / 1280, innerHeight / 720));
const showAddressed = () => show((parseInt(location.hash.slice(1)) || 1) - 1);

addEventListener("keydown", pressed);
addEventListener("pointerup", freeTheKeys);
addEventListener("mouseup", freeTheKeys); // A tap gives the focus later than its pointerup.
addEventListener("load", shrinkToFit);
addEventListener("resize", scale);
addEventListener("hashchange", showAddressed);
document.querySelector("#next").onclick = next;
document.querySelector("#back").onclick = back;
document.fonts.load("1em Maths").then(shrinkToFit);
scale();
showAddressed();
