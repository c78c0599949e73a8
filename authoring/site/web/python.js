// Python, in a worker that can be thrown away if an answer never ends.
import { address } from "./parts.js";

const SECONDS = 8;
const failure = (status, message) => ({ status, message, printed: "" });
const ENDLESS = failure(
  "stopped",
  `Your code ran for ${SECONDS} seconds without ending. Look for a loop that never stops, such as a \`while\` whose condition never changes. Your answer is still here.`,
);
const NOT_LOADED = failure(
  "unchecked",
  "Python could not be loaded. Check your connection, and try again.",
);
const CRASHED = failure("stopped", "Your code brought Python down. It may have run out of memory.");

let started;
let queue = Promise.resolve();

// Resolves to the worker once it is ready, or to nothing if it failed.
export function startPython() {
  started ??= new Promise((resolve) => {
    const worker = new Worker(address("_static/app/worker.js"), { type: "module" });
    worker.onmessage = ({ data }) => resolve(data === "ready" ? worker : worker.terminate());
    worker.onerror = () => resolve();
  });
  return started;
}

async function run(request) {
  const worker = await startPython();
  if (!worker) {
    started = undefined;
    return NOT_LOADED;
  }
  let timer;
  const outcome = await new Promise((resolve) => {
    timer = setTimeout(resolve, 1000 * SECONDS, ENDLESS);
    worker.onmessage = ({ data }) => resolve(data === "failed" ? CRASHED : JSON.parse(data));
    worker.postMessage(JSON.stringify(request));
  });
  clearTimeout(timer);
  if (outcome.status === "stopped") {
    worker.terminate();
    started = undefined;
    startPython();
  }
  return outcome;
}

// One at a time, so that each has its own clock. in_browser/ has the functions.
export function askPython(...request) {
  queue = queue.then(() => run(request));
  return queue;
}
