// Loads Pyodide, NumPy and the checkers side by side, and then answers requests.
const file = (name) => new URL(`../python/${name}`, import.meta.url).href;

async function load() {
  const checkers = fetch(file("checkers.zip")).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(file("pyodide.mjs"));
  const python = await loadPyodide({
    packages: [file(NUMPY_WHEEL)],
    stdout() {},
    stdin: () => null,
  });
  python.unpackArchive(await checkers, "zip");
  return python.pyimport("in_browser").respond;
}

load().then(
  (respond) => {
    self.onmessage = ({ data }) => {
      try {
        postMessage(respond(data));
      } catch {
        postMessage("failed");
      }
    };
    postMessage("ready");
  },
  () => postMessage("failed"),
);
