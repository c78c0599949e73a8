// An exercise in the page: its editor, its buttons and its verdict. They all show what is saved.
import { button, keepingPlace, make, verdict, whenNear } from "./parts.js";
import { begin, entry, record, watch } from "./progress.js";
import { askPython, startPython } from "./python.js";
import { answersIn, STATUSES, showing } from "./saved.js";

const NEAR = 700;
const KEYS = "Shift+Enter checks. Ctrl+] and Ctrl+[ indent.";

// As last checked, which is what a notebook would hold. One that had to be stopped is left out.
function answersOf(elements) {
  const verdicts = elements.map((each) => entry("exercises", each.dataset.exercise)?.verdict);
  return verdicts.filter((each) => each && each.status !== "stopped").map((each) => each.code);
}

export function setExercise(element, above, page) {
  const { exercise: name, variable, lacks } = element.dataset;
  const starter = element.querySelector(".n5-starter");
  const [hints, solution] = [
    [...element.querySelectorAll(".n5-hint")],
    element.querySelector(".n5-solution"),
  ];
  const blank = starter.textContent;
  const saved = () => entry("exercises", name) ?? { code: blank };
  const save = (values) => record("exercises", name, values);
  const [notice, reply] = [make("div", { role: "status" }), make("div.reply", { role: "status" })];
  let view;
  let opening;
  let shown;

  function openEditor() {
    opening ??= import("./editor.js").then(({ editor }) => {
      const label = `Your answer to exercise ${above.length + 1}`;
      view = editor(saved().code, label, (code) => save({ ...saved(), code }), check);
      keepingPlace(element, () => starter.replaceWith(view.element));
    });
    return opening;
  }
  async function check() {
    const checked = saved().code;
    const working = make("div.verdict", {}, "Python is working…");
    const slow = setTimeout(() => notice.replaceChildren(working), 150);
    const request = [name, variable, checked, answersOf(above), lacks.split(" ")];
    const { line, ...outcome } = await askPython("check", ...request);
    clearTimeout(slow);
    if (!STATUSES.includes(outcome.status)) return notice.replaceChildren(...verdict(outcome));
    notice.replaceChildren();
    const now = { code: saved().code, verdict: { ...outcome, code: checked } };
    save(showing(now, answersIn(saved()), blank));
    begin(page);
    if (line && saved().code === checked) {
      await openEditor();
      view.selectLine(line);
    }
  }
  function startAgain() {
    notice.replaceChildren();
    save(showing({ code: blank }, answersIn(saved()), blank));
  }
  // The one on show goes to the back, so that pressing again comes round to it.
  function bringBack() {
    const [now, next, ...rest] = answersIn(saved());
    save(showing(next, [...rest, now], blank));
  }
  function nextHint() {
    hints.find((each) => !each.matches(".n5-open"))?.classList.add("n5-open");
  }
  const showSolution = button("Solution", () => {
    solution.open = !solution.open;
    showSolution.setAttribute("aria-expanded", solution.open);
  });
  showSolution.setAttribute("aria-expanded", false);
  const earlier = button("Earlier answer", bringBack);

  element.querySelector(".n5-help").setAttribute("aria-live", "polite");
  starter.after(
    make(
      "div.buttons",
      {},
      button("Check", check, "button.go"),
      button("Hint", nextHint),
      showSolution,
      button("Start again", startAgain),
      earlier,
      make("span.keys", {}, KEYS),
    ),
    notice,
    reply,
  );
  watch(() => {
    if (shown && shown === entry("exercises", name)) return;
    const [before, now] = [shown?.verdict, saved()];
    shown = now;
    starter.textContent = now.code;
    view?.follow(now.code);
    earlier.hidden = answersIn(now).length < 2;
    if (now.verdict !== before) reply.replaceChildren(...(now.verdict ? verdict(now.verdict) : []));
    reply.classList.toggle("n5-stale", now.verdict?.code !== now.code);
  });
  // Tab must never pass an editor that is not there yet, so one that is out of sight comes too.
  addEventListener("keydown", openEditor, { once: true });
  whenNear(element, NEAR, () => {
    openEditor();
    startPython();
  });
}
