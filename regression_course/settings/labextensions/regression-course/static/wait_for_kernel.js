// JupyterLab erases a cell's output, and only then finds that it has no kernel to run it on. That
// happens while a kernel starts, and in a tab that has outlived its server. So wait for one first.
(() => {
  const PATIENCE = 60_000; // milliseconds
  const isConnected = (context) => context.session?.kernel?.connectionStatus === "connected";

  // Resolves to whether JupyterLab may go on.
  async function connect(app, context) {
    const notify = (type, message) =>
      app.commands.execute("apputils:notify", { type, message, options: { autoClose: 8000 } });
    const slow = setTimeout(() => notify("info", "Waiting for Python. Your cells will run."), 2000);
    try {
      for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; ) {
        if (context.isDisposed) return false;
        if (isConnected(context)) return true;
        const kernel = context.session?.kernel;
        if (kernel) {
          if (kernel.connectionStatus === "disconnected") kernel.reconnect().catch(() => {});
          await app.serviceManager.sessions.refreshRunning(); // This drops a kernel that is gone.
        } else if (context.hasNoKernel && context.kernelDisplayStatus !== "initializing") {
          const mustChoose = await context.startKernel();
          if (mustChoose && context.hasNoKernel) return true; // JupyterLab asks which kernel.
        }
        await new Promise((done) => setTimeout(done, 200));
      }
      notify("error", "Nothing was run: Python cannot be reached. Start JupyterLab, then try again.");
      return false;
    } finally {
      clearTimeout(slow);
    }
  }

  function activate(app) {
    const execute = app.commands.execute.bind(app.commands);
    const waits = new WeakMap(); // One wait for each notebook keeps the key presses in order.
    app.commands.execute = (id, args) => {
      const { sessionContext: context, content } = app.shell.currentWidget ?? {};
      const runsCode =
        id.startsWith("notebook:run-all") ||
        (id.startsWith("notebook:run-cell") && content?.activeCell?.model.type === "code");
      if (!runsCode || !context || (isConnected(context) && !waits.has(context))) {
        return execute(id, args);
      }
      if (!waits.has(context)) {
        waits.set(context, connect(app, context).finally(() => waits.delete(context)));
      }
      const stillOpen = () => app.shell.currentWidget?.sessionContext === context;
      return waits.get(context).then((ready) => ready && stillOpen() && execute(id, args));
    };
  }

  // What JupyterLab's builder would wrap this in. It shares no packages, so it needs no build.
  const plugin = { id: "regression-course:wait-for-kernel", autoStart: true, activate };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["regression-course"] = {
    init: () => {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
