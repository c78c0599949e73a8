// What every page runs. Python, the editor and the explorers are fetched only when they are near.
import { showDefinitions } from "./definitions.js";
import { setExercise } from "./exercise.js";
import { askForGuess } from "./guess.js";
import { progressPage, showInContents, warnIfNotSaved } from "./overview.js";
import { address, all, fetched, make, whenNear } from "./parts.js";
import { easeReading } from "./reading.js";
import { reviewPage } from "./review.js";
import { keepToTheShortPath } from "./short_path.js";

const page = location.pathname.slice(address("").pathname.length).replace(/\.html$/, "");

warnIfNotSaved();
easeReading();
for (const each of all(".n5-guess")) askForGuess(each, page);
for (const [place, each] of all(".n5-exercise").entries()) {
  setExercise(each, all(".n5-exercise").slice(0, place), page);
}
if (new URLSearchParams(location.search).has("short")) all(".n5-stop").map(keepToTheShortPath);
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
for (const each of all("#search-results")) showDefinitions(each);

const course = await (await fetched("_static/course.json")).json();
showInContents(course);
for (const each of all("#n5-progress")) progressPage(each, course);
for (const each of all("#n5-review")) reviewPage(each, course);
for (const each of all("#n5-cases")) (await import("./cases.js")).casesPage(each, course);
