// An exercise in the page: its editor, its buttons and its verdict.
import { button, make, verdict, whenNear } from "./parts.js";
import { begin, entry, record } from "./progress.js";
import { askPython, startPython } from "./python.js";

const NEAR = 700;
const KEYS = "Shift+Enter checks. Ctrl+] and Ctrl+[ indent.";

// As last checked, which is what a notebook would hold. One that had to be stopped is left out.
function answersOf(elements) {
  const verdicts = elements.map((each) => entry("exercises", each.dataset.exercise)?.verdict);
  return verdicts.filter((each) => each && each.status !== "stopped").map((each) => each.code);
}

export function setExercise(element, earlier, page) {
  const { exercise: name, variable } = element.dataset;
  const starter = element.querySelector(".n5-starter");
  const [hints, solution] = [
    [...element.querySelectorAll(".n5-hint")],
    element.querySelector(".n5-solution"),
  ];
  const blank = starter.textContent;
  const saved = () => entry("exercises", name);
  const reply = make("div.reply", { role: "status" });
  let code = saved()?.code ?? blank;
  let view;

  function edited(text) {
    code = text;
    record("exercises", name, { ...saved(), code });
    reply.classList.toggle("n5-stale", saved().verdict?.code !== code);
  }
  async function openEditor() {
    view ??= import("./editor.js").then(({ editor }) => {
      const made = editor(code, `Your answer to exercise ${earlier.length + 1}`, edited, check);
      starter.replaceWith(made.element);
      return made;
    });
    return view;
  }
  async function check() {
    const checked = code;
    const slow = setTimeout(
      () => reply.replaceChildren(make("div.verdict", {}, "Python is working…")),
      150,
    );
    const { line, ...outcome } = await askPython(
      "check",
      name,
      variable,
      checked,
      answersOf(earlier),
    );
    clearTimeout(slow);
    record("exercises", name, { code, verdict: { ...outcome, code: checked } });
    begin(page);
    showVerdict();
    if (line && code === checked) (await openEditor()).selectLine(line);
  }
  function showVerdict() {
    reply.replaceChildren(...verdict(saved().verdict));
    reply.classList.toggle("n5-stale", saved().verdict.code !== code);
  }
  function nextHint() {
    hints.find((each) => !each.matches(".n5-open"))?.classList.add("n5-open");
  }
  const showSolution = button("Solution", () => {
    solution.open = !solution.open;
    showSolution.setAttribute("aria-expanded", solution.open);
  });
  showSolution.setAttribute("aria-expanded", false);

  starter.textContent = code;
  element.querySelector(".n5-help").setAttribute("aria-live", "polite");
  starter.after(
    make(
      "div.buttons",
      {},
      button("Check", check, "button.go"),
      button("Hint", nextHint),
      showSolution,
      button("Start again", async () => (await openEditor()).replace(blank)),
      make("span.keys", {}, KEYS),
    ),
    reply,
  );
  if (saved()?.verdict) showVerdict();
  // Tab must never pass an editor that is not there yet, so one that is out of sight comes too.
  addEventListener("keydown", openEditor, { once: true });
  whenNear(element, NEAR, () => {
    openEditor();
    startPython();
  });
}
