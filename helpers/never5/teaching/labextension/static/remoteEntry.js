// jupyterlab-rise starts at the first slide, whatever the address says. This goes back to the slide
// that it named. It is a JupyterLab extension only so that it runs on that page, trusted or not.
(() => {
  const wanted = /^#\/[\w/-]+$/.test(location.hash) && location.hash;
  if (wanted && location.pathname.includes("/rise/")) {
    const waiting = setInterval(() => {
      if (!document.querySelector(".reveal.ready")) return;
      clearInterval(waiting);
      location.replace(wanted);
    }, 50);
  }
  // What JupyterLab expects of any extension. This one has no plugins.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["never5-slides"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: [] }),
  };
})();
