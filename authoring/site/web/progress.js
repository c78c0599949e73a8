// What the learner has done, kept in this browser and shared by its tabs.
import { catchUp, empty, KEY, parsed, takeIn, written } from "./saved.js";

let state = empty();
let trouble = "";
const listeners = [];

// Another tab may have saved since we looked. What cannot be read is never written over.
function sync({ write }) {
  try {
    const saved = localStorage.getItem(KEY);
    if (saved !== null) catchUp(state, parsed(saved));
    if (write) localStorage.setItem(KEY, exported());
    if (write) trouble = "";
  } catch (error) {
    trouble =
      error instanceof DOMException
        ? "This browser's storage is full or turned off."
        : `What this browser has saved cannot be read, since ${error.message}. It is untouched.`;
  }
  for (const listener of listeners) listener();
}

export const exported = () => written(state);
export const entry = (table, name) => state[table].get(name);
// From the earliest to the latest.
export const entries = (table) => [...state[table]].sort(([, a], [, b]) => a.at - b.at);
export const notSavedBecause = () => trouble;

export function record(table, name, values) {
  const at = Math.max(Date.now(), (entry(table, name)?.at ?? 0) + 1);
  state[table].set(name, { ...values, at });
  sync({ write: true });
}

export function begin(page) {
  if (!entry("lessons", page)) record("lessons", page, {});
}

// Throws, and changes nothing, unless all of `text` is sound.
export function importFrom(text, starters) {
  const counts = takeIn(state, parsed(text), starters);
  sync({ write: true });
  return counts;
}

export function reset() {
  localStorage.removeItem(KEY);
  [state, trouble] = [empty(), ""];
  sync({ write: false });
}

export function watch(listener) {
  listeners.push(listener);
  listener();
}

sync({ write: false });
addEventListener("storage", ({ key, newValue }) => {
  if (key === KEY && newValue === null) state = empty(); // reset in another tab
  sync({ write: false });
});
// A page that the Back button restores, or that a phone had frozen, heard of nothing meanwhile.
addEventListener("pageshow", () => sync({ write: false }));
document.addEventListener("visibilitychange", () => sync({ write: false }));
