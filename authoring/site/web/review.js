// The review page: one question at a time.
import { address, button, make, rich, verdict } from "./parts.js";
import { askPython } from "./python.js";
import { due, noteAnswer, scheduled } from "./schedule.js";

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "full" });
const anyOf = (list) => list[Math.floor(Math.random() * list.length)];

export function reviewPage(element, course) {
  const lessons = course.filter((lesson) => lesson.kinds.length);
  const upTo = make("select", {}, ...lessons.map(({ title }) => make("option", {}, title)));

  function practise() {
    const lesson = anyOf(lessons.slice(0, upTo.selectedIndex + 1));
    pose({ kind: anyOf(lesson.kinds), lesson }, "Practice, which changes no dates.", false);
  }

  function next() {
    const waiting = due(course);
    if (waiting.length) return pose(waiting[0], `Due today: ${waiting.length}.`, true);
    const dates = scheduled(course).map(({ on }) => on);
    const when = dates.length
      ? `Nothing is due. The next question comes on ${DATE.format(Math.min(...dates))}.`
      : "Nothing is due, since you have not yet made a guess or checked an answer in a lesson.";
    const choose = make("label", {}, "Practise now, on lessons up to ", upTo);
    element.replaceChildren(
      make("p", {}, when),
      make("div.buttons", {}, choose, button("Ask me one", practise, "button.go")),
    );
  }

  async function pose({ kind, lesson }, lead, counts) {
    const hadFocus = element.contains(document.activeElement);
    element.replaceChildren(make("p", { role: "status" }, "Starting Python…"));
    const name = `review_${kind}_${Math.floor(Math.random() * 1e6)}`;
    const question = await askPython("ask", name);
    if (!question.text) {
      const again = button("Try again", () => pose({ kind, lesson }, lead, counts));
      return element.replaceChildren(...verdict(question), make("p.buttons", {}, again));
    }

    let isFirstTry = counts;
    function settle(isRight) {
      if (isFirstTry) noteAnswer(kind, isRight);
      isFirstTry = false;
      onward.hidden = false;
    }
    const [typed, reply] = [
      make("input", { autocomplete: "off" }),
      make("div", { role: "status" }),
    ];
    const show = (text) => reply.replaceChildren(make("div.verdict", {}, ...rich(text)));
    const onward = button("Next", counts ? next : practise);
    onward.hidden = counts;
    async function onsubmit(event) {
      event.preventDefault();
      const outcome = await askPython("answer", name, typed.value);
      reply.replaceChildren(...verdict(outcome));
      if (!["correct", "wrong"].includes(outcome.status)) return;
      settle(outcome.status === "correct");
      const href = address(`${lesson.page}.html#key-points`);
      reply.append(make("p", {}, make("a", { href }, `Key points of ${lesson.title}`)));
    }
    function giveUp() {
      show(question.solution);
      settle(false);
    }
    element.replaceChildren(
      make("p", {}, lead),
      make(
        "form.question",
        { onsubmit, "data-question": name },
        make("div.asked", {}, ...rich(question.text)),
        make("label", {}, "Your answer: a letter, a number, or arithmetic such as 3 / 8", typed),
        make(
          "div.buttons",
          {},
          make("button.go", {}, "Check"),
          button("Hint", () => show(question.hint)),
          button("Solution", giveUp),
          onward,
        ),
        reply,
      ),
    );
    if (hadFocus) typed.focus();
  }

  const begun = scheduled(course).map(({ lesson }) => lessons.indexOf(lesson));
  upTo.selectedIndex = Math.max(0, ...begun);
  next();
}
