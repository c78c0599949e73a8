// What every page runs. Python, the editor and the explorers are fetched only when they are near.
import { setExercise } from "./exercise.js";
import { askForGuess } from "./guess.js";
import { progressPage, showInContents, warnIfNotSaved } from "./overview.js";
import { address, fetched, make, whenNear } from "./parts.js";
import { reviewPage } from "./review.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const page = location.pathname.slice(address("").pathname.length).replace(/\.html$/, "");

warnIfNotSaved();
for (const each of all(".n5-guess")) askForGuess(each, page);
for (const [place, each] of all(".n5-exercise").entries()) {
  setExercise(each, all(".n5-exercise").slice(0, place), page);
}
for (const each of all(".n5-explorer")) {
  whenNear(each, 400, async () => {
    const note = make(
      "p.locked",
      { role: "status" },
      "This is a picture. The explorer is loading…",
    );
    each.prepend(note);
    try {
      await (await import("./explorer.js")).bringToLife(each);
    } catch {
      note.textContent =
        "This is a picture. The explorer could not be loaded: reload to try again.";
    }
  });
}

// The keyboard must be able to reach whatever scrolls sideways.
const scrolling = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});
for (const each of all("article :is(pre, .table-wrapper, .n5-output, .katex-display)")) {
  scrolling.observe(each);
}

// The theme opens its menus on a narrow screen by labels, which the keyboard would pass over.
for (const label of all(".mobile-header label")) {
  Object.assign(label, { tabIndex: 0, role: "button", ariaLabel: label.control.ariaLabel });
  label.addEventListener("keydown", ({ key }) => ["Enter", " "].includes(key) && label.click());
}

// Sphinx makes the contents' captions headings, but gives them no level.
for (const caption of all(".caption[role=heading]")) caption.ariaLevel = 2;

addEventListener("beforeprint", () => {
  for (const each of all("article details:not([open], .n5-code, .n5-solution)")) {
    each.open = true;
    addEventListener("afterprint", () => each.removeAttribute("open"), { once: true });
  }
});

const course = await (await fetched("_static/course.json")).json();
showInContents(course);
for (const each of all("#n5-progress")) progressPage(each, course);
for (const each of all("#n5-review")) reviewPage(each, course);
for (const each of all("#n5-cases")) (await import("./cases.js")).casesPage(each, course);
