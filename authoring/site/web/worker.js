// Loads Pyodide, NumPy and the checkers side by side, and then answers requests.
const file = (name) => new URL(`../python/${name}`, import.meta.url).href;

// Many servers have no type for .wasm, without which a browser will not compile it as it arrives.
const WASM = { "Content-Type": "application/wasm" };
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const response = await source;
  const isTyped = response.headers.get("Content-Type") === WASM["Content-Type"];
  const typed = isTyped ? response : new Response(response.body, { headers: WASM });
  return instantiateStreaming(typed, imports).catch(() => postMessage("failed"));
};

async function load() {
  const checkers = fetch(file("checkers.zip")).then((response) => response.arrayBuffer());
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(file(name))),
  );
  const python = await loadPyodide({
    indexURL: file(""),
    createPyodideModule,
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
