// A lesson as a stop on the short path: its other sections fold away, and Next keeps to the path.
import { make } from "./parts.js";

export function keepToTheShortPath(stop) {
  const wanted = JSON.parse(stop.dataset.sections);
  for (const heading of document.querySelectorAll("article > section > section > h2")) {
    const section = heading.parentElement;
    if (wanted.includes(section.id)) continue;
    const title = heading.textContent.replace("¶", "");
    const fold = make("details.skipped", {}, make("summary", {}, `Not on the path: ${title}`));
    section.replaceWith(fold);
    fold.append(section);
  }
  const onward = stop.querySelector(".n5-onward");
  stop.closest("section").append(onward);
  document.documentElement.classList.add("n5-on-the-path");

  function openTheTarget() {
    const target = document.getElementById(location.hash.slice(1));
    target?.closest(".n5-skipped")?.setAttribute("open", "");
    target?.scrollIntoView();
  }
  addEventListener("hashchange", openTheTarget);
  openTheTarget();
}
