// Small pieces of a page. As in the explorers, text always goes in as text.
import { make } from "../../../helpers/never5/explorers/web/page.js";

export { make };

export const all = (selector) => [...document.querySelectorAll(selector)];

// Every bundle lies in _static/app.
export const address = (path) => new URL(`../../${path}`, import.meta.url);

export async function fetched(path) {
  const response = await fetch(address(path));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

export const button = (text, onclick, kind = "button") =>
  make(kind, { type: "button", onclick }, text);

// `margin` counts only once the reader has begun to move, so opening a page fetches little.
export function whenNear(element, margin, act) {
  const watchers = [0, margin].map(
    (pixels) =>
      new IntersectionObserver(
        (changes) => {
          if (!(watchers.length && changes.some((each) => each.isIntersecting))) return;
          for (const each of watchers.splice(0)) each.disconnect();
          act();
        },
        { rootMargin: `${pixels}px 0px` },
      ),
  );
  watchers[0].observe(element);
  addEventListener("scroll", () => watchers[1]?.observe(element), { once: true });
}

// Makes a change that alters the element's height. If the reader is past it, nothing in sight moves.
export function keepingPlace(element, change) {
  const { top, bottom } = element.getBoundingClientRect();
  change();
  const isPast = top < 0 && bottom < innerHeight / 3;
  if (isPast) scrollBy(0, element.getBoundingClientRect().bottom - bottom);
}

// A checker's message, with its code in backticks set as code.
export function rich(text) {
  return text.split(/\n?```\w*\n([\s\S]*?)\n```\n*/).flatMap((part, place) => {
    if (place % 2) return make("pre", {}, part);
    return part.split(/`([^`\n]+)`/).map((words, at) => (at % 2 ? make("code", {}, words) : words));
  });
}

const HEADINGS = {
  correct: "✓ Correct",
  wrong: "✗ Not yet",
  unattempted: "Not attempted yet",
  error: "It did not run",
  stopped: "Stopped",
  unchecked: "Not checked",
};

export function verdict({ status, message, printed }, heading = HEADINGS[status]) {
  const lead = make("strong", {}, `${heading}. `);
  return [
    printed && make("pre.printed", { tabindex: 0 }, printed),
    make("div.verdict", { "data-status": status }, lead, ...rich(message)),
  ].filter(Boolean);
}
