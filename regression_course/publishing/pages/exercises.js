// Give each exercise a box and a Check button. The checking is Python's, in worker.js.

const PATIENCE = 15; // seconds for an answer to run in
const HOW = "Type in the box, in place of any three dots, and press Check. This browser keeps your answers.";
const AS_A_FILE =
  "This page was opened as a file, where browsers do not let it start Python. To have answers " +
  'checked, run "python3 -m http.server" in its folder, and open http://localhost:8000.';

// Answers are kept in this browser, apart from those of any other copy of the course on the host.
const keyOf = (name) => `regression-course ${new URL(".", location.href).pathname} ${name}`;

function saved(name) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name))) ?? {};
  } catch {
    return {};
  }
}

function added(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

let worker = null;
let queue = Promise.resolve(); // One check runs at a time.

function askPython(question, say) {
  return new Promise((resolve) => {
    let timer;
    const giveUp = (failure) => {
      clearTimeout(timer);
      worker.terminate();
      worker = null;
      resolve({ failure });
    };
    const broke = (cause) => giveUp(`Python stopped: ${cause}. Press Check to try again.`);
    const endless = () =>
      giveUp(`Your code was stopped after ${PATIENCE} seconds. Look for a loop that never ends.`);
    worker ??= new Worker("assets/worker.js", { type: "module" });
    worker.onerror = () => broke("its script did not load");
    worker.onmessage = ({ data: { progress, running, result, failure } }) => {
      if (progress) say(progress < 1 ? `Loading Python: ${Math.floor(100 * progress)}%` : "Starting Python…");
      if (running) {
        say("Checking…");
        timer = setTimeout(endless, 1000 * PATIENCE);
      }
      if (failure) broke(failure);
      if (result) {
        clearTimeout(timer);
        resolve(result);
      }
    };
    worker.postMessage(question);
  });
}

class Exercise {
  constructor(place, code) {
    this.name = place.dataset.exercise;
    const position = code.findIndex((cell) => cell.exercise === this.name);
    this.above = code.slice(0, position);
    this.variable = code[position].variable;
    this.starter = place.querySelector(".code").textContent.trimEnd();
    this.feedback = place.querySelector(".feedback");
    this.feedback.ariaLive = "polite";
    this.feedback.querySelector(".aside").remove();
    this.folds = this.feedback.firstElementChild;
    place.querySelector(".code").replaceWith(this.#editor());
    const { answer = this.starter, right } = saved(this.name);
    this.box.value = answer;
    this.#fitBox();
    if (right === answer) this.say("✓ You got this right.");
  }

  #editor() {
    const editor = document.createElement("div");
    this.box = added(editor, "textarea", { ariaLabel: `Your code for ${this.variable}`, wrap: "off" });
    for (const help of ["autocapitalize", "autocorrect"]) this.box.setAttribute(help, "off");
    this.box.spellcheck = false;
    this.box.oninput = () => this.#edited();
    this.box.onkeydown = (event) => this.#pressed(event);
    const actions = added(editor, "div", { className: "actions" });
    added(actions, "button", { textContent: "Check", onclick: () => this.check() });
    added(actions, "button", { textContent: "Start again", onclick: () => this.#startAgain() });
    const status = added(actions, "span", { role: "status" });
    this.say = (text) => (status.textContent = text);
    return editor;
  }

  // Typing through the browser's own editing keeps Undo working.
  #type(text) {
    this.box.focus();
    document.execCommand("insertText", false, text);
  }

  #startAgain() {
    this.box.select();
    this.#type(this.starter);
    this.feedback.replaceChildren(this.folds);
  }

  #pressed(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.shiftKey || event.ctrlKey || event.metaKey) return this.check();
    const line = this.box.value.slice(0, this.box.selectionStart).split("\n").at(-1);
    const deeper = line.trimEnd().endsWith(":") ? "    " : "";
    this.#type(`\n${line.match(/^ */)[0]}${deeper}`);
  }

  #edited() {
    if (!this.busy) this.say("");
    this.#fitBox();
    this.#save({ answer: this.box.value });
  }

  #fitBox() {
    this.box.rows = this.box.value.split("\n").length + 1;
  }

  #save(changes) {
    try {
      localStorage.setItem(keyOf(this.name), JSON.stringify({ ...saved(this.name), ...changes }));
    } catch {
      this.say("This browser does not let the page keep your answer. Copy it before you leave.");
    }
  }

  async check() {
    if (this.busy) return;
    this.busy = true;
    this.say(worker ? "Checking…" : "Loading Python…");
    const answer = this.box.value;
    // As in a notebook, an answer may use the right answers above it.
    const cells = this.above.map((cell) => cell.source ?? saved(cell.exercise).right ?? "");
    const question = { cells, exercise: this.name, variable: this.variable, answer };
    queue = queue.then(() => askPython(question, this.say));
    const { failure, printed, report, passed } = await queue;
    this.busy = false;
    this.say("");
    this.feedback.replaceChildren();
    if (printed) added(this.feedback, "pre", { className: "output", textContent: printed });
    if (failure) added(this.feedback, "p", { textContent: failure });
    else added(this.feedback, "div", { innerHTML: report });
    if (!this.feedback.querySelector("details")) this.feedback.append(this.folds);
    if (passed) this.#save({ right: answer });
  }
}

const lessonCode = JSON.parse(document.querySelector("#lesson-code")?.textContent ?? "[]");
const places = [...document.querySelectorAll("[data-exercise]")];
if (location.protocol === "file:") {
  places[0]?.querySelector(".aside").append(` ${AS_A_FILE}`);
} else if (places.length) {
  places.forEach((place) => new Exercise(place, lessonCode));
  places[0].prepend(added(places[0], "p", { className: "aside", textContent: HOW }));
}

for (const tally of document.querySelectorAll(".tally")) {
  const names = tally.dataset.exercises.split(" ");
  const right = names.filter((name) => saved(name).right).length;
  if (right) tally.textContent = `✓ ${right} of ${names.length} right`;
}
