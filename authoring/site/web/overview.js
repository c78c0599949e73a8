// Progress as the learner sees it: in the contents, on its own page, and when it cannot be saved.
import { address, button, make } from "./parts.js";
import * as progress from "./progress.js";
import { answersIn, isSolved } from "./saved.js";
import { due } from "./schedule.js";

const solved = ({ exercises }) =>
  exercises.filter(([name]) => answersIn(progress.entry("exercises", name)).some(isSolved));
const guessed = ({ predicts }) => predicts.filter((name) => progress.entry("guesses", name));
const pageAddress = (page) => address(`${page}.html`).href;

function download() {
  const href = URL.createObjectURL(new Blob([progress.exported()], { type: "application/json" }));
  make("a", { href, download: "never5-progress.json" }).click();
}

function badge(page) {
  const links = [...document.querySelectorAll(".sidebar-tree a")];
  const here = location.href.split(/[?#]/)[0];
  const link = links.find(
    (each) => (each.hash || each.href.endsWith("#") ? here : each.href) === pageAddress(page),
  );
  const element = make("span.badge");
  link?.append(element);
  return element;
}

export function showInContents(course) {
  const badges = course.map((lesson) => [lesson, badge(lesson.page)]);
  const waiting = badge("review");
  progress.watch(() => {
    for (const [lesson, element] of badges) {
      const [done, all] = [solved(lesson).length, lesson.exercises.length];
      const guesses = guessed(lesson).length;
      const isBegun = progress.entry("lessons", lesson.page);
      element.textContent = isBegun && all ? `${done === all ? "✓ " : ""}${done}/${all}` : "";
      element.title = `${done} of ${all} exercises right, and ${guesses} of ${lesson.predicts.length} guessed or skipped`;
    }
    const count = due(course).length;
    waiting.textContent = count ? `${count} due` : "";
  });
}

export function warnIfNotSaved() {
  const text = make("span");
  const banner = make("div.unsaved", { role: "alert" }, text, button("Export", download));
  progress.watch(() => {
    const why = progress.notSavedBecause();
    text.textContent = `${why} New work lasts only while this page is open, so export it first.`;
    if (!why) banner.remove();
    else if (!banner.isConnected) document.body.append(banner);
  });
}

function whatWasKept({ added, theirs, ours }) {
  const fresh = `Imported. Answers, guesses and cases that are new to this browser: ${added}.`;
  if (!(theirs || ours)) return fresh;
  return `${fresh} Where both had an answer, it kept the solved or later one: ${theirs} from the file, and ${ours} from this browser. The other is under the exercise's “Earlier answer”.`;
}

export function progressPage(element, course) {
  const said = make("p", { role: "status" });
  const chooser = make("input", {
    type: "file",
    hidden: "",
    async onchange() {
      try {
        const starters = new Map(course.flatMap((lesson) => lesson.exercises));
        said.textContent = whatWasKept(
          progress.importFrom(await chooser.files[0].text(), starters),
        );
      } catch (error) {
        said.textContent = `That file was not imported, since ${error.message}. Nothing has changed.`;
      }
      chooser.value = "";
    },
  });
  function reset() {
    if (
      !confirm("Delete all your answers, guesses, case files and review dates from this browser?")
    )
      return;
    progress.reset();
    said.textContent = "Everything has been deleted.";
  }
  const [rows, cases] = [make("tbody"), make("p")];
  const heads = ["Lesson", "Exercises right", "Guessed or skipped"].map((text) =>
    make("th", {}, text),
  );
  const actions = [button("Export", download), button("Import", () => chooser.click())];
  element.replaceChildren(
    make("div.buttons", {}, ...actions, button("Reset", reset), chooser),
    said,
    cases,
    make("table", { class: "docutils" }, make("thead", {}, make("tr", {}, ...heads)), rows),
  );
  const row = (lesson) =>
    make(
      "tr",
      {},
      make("td", {}, make("a", { href: pageAddress(lesson.page) }, lesson.title)),
      make("td", {}, `${solved(lesson).length} of ${lesson.exercises.length}`),
      make("td", {}, `${guessed(lesson).length} of ${lesson.predicts.length}`),
    );
  progress.watch(() => {
    rows.replaceChildren(...course.filter((each) => each.exercises.length).map(row));
    const handedIn = progress.entries("cases");
    const held = handedIn.filter(([, entry]) => entry.held);
    cases.replaceChildren(
      make("a", { href: pageAddress("case-files") }, "Case files"),
      handedIn.length
        ? `: your interval has held in ${held.length} of ${handedIn.length}.`
        : ": none handed in yet.",
    );
  });
}
