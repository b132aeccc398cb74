// Python, away from the page's own thread, so that the page can stop an endless loop.

const FOLDER = new URL("../python/", location.href);
const PACKAGES = "/packages";

async function fetched(name) {
  const response = await fetch(new URL(name, FOLDER));
  if (!response.ok) throw new Error(`${name} is missing from the site`);
  return response;
}

// Fetch the large files, and report how far that has got. Pyodide then finds its own in the cache.
async function download() {
  const sizes = await (await fetched("sizes.json")).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  const counted = async (name) => {
    const transform = (chunk, stream) => {
      postMessage({ progress: (received += chunk.length) / total });
      stream.enqueue(chunk);
    };
    const body = (await fetched(name)).body.pipeThrough(new TransformStream({ transform }));
    return [name, await new Response(body).arrayBuffer()];
  };
  return Object.fromEntries(await Promise.all(Object.keys(sizes).map(counted)));
}

async function start() {
  const files = await download();
  const { loadPyodide } = await import(new URL("pyodide.mjs", FOLDER));
  const pyodide = await loadPyodide({ indexURL: FOLDER.href, env: { PYTHONPATH: PACKAGES } });
  pyodide.setStdin({ error: true });
  for (const name of ["numpy.whl", "course.zip"]) {
    pyodide.unpackArchive(files[name], "zip", { extractDir: PACKAGES });
  }
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  const checker = pyodide.pyimport("regression_course.publishing.in_browser");
  checker.start();
  return checker;
}

let starting;
onmessage = async ({ data: { cells, exercise, variable, answer } }) => {
  try {
    const checker = await (starting ??= start());
    checker.lesson_names(JSON.stringify(cells)).destroy();
    postMessage({ running: true });
    postMessage({ result: JSON.parse(checker.checked(JSON.stringify(cells), exercise, variable, answer)) });
  } catch (error) {
    postMessage({ failure: String(error.message).trim().split("\n").at(-1) });
  }
};
