// An editor on the open case, whose variables last from run to run.
import { editor } from "./editor.js";
import { button, make, verdict } from "./parts.js";
import { askPython } from "./python.js";

const ABOUT = "You have NumPy. Variables last between runs, and the last line's value is shown.";
const RESTARTED = " Python has started again, so your variables are gone.";
const RUNS_KEPT = 20;

export function workbench(key, code, onChange) {
  const results = make("div.reply", { role: "log", tabindex: 0, "aria-label": "Newest run first" });
  async function run() {
    const outcome = await askPython("case_run", key, view.text());
    const message = outcome.message + (outcome.status === "stopped" ? RESTARTED : "");
    const printed = outcome.printed || "It ran, and printed nothing.";
    const shown = outcome.status
      ? verdict({ ...outcome, message })
      : [make("pre.printed", { tabindex: 0 }, printed)];
    results.prepend(make("div", {}, ...shown));
    results.children[RUNS_KEPT]?.remove();
    results.scrollTop = 0;
  }
  const view = editor(code, "Your code", onChange, run);
  const keys = make("span.keys", {}, "Shift+Enter runs.");
  const buttons = make("div.buttons", {}, button("Run", run, "button.go"), keys);
  return {
    element: make(
      "div",
      {},
      make("p", {}, ABOUT),
      make("div.exercise", {}, view.element, buttons, results),
    ),
    follow: view.follow,
  };
}
