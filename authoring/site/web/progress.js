// What the learner has done, kept in this browser. docs/site.md gives the format.
import { STATUSES } from "./parts.js";

const KEY = "never5-progress";
const FORMAT = { format: KEY, version: 2 };

const isText = (value) => typeof value === "string";
const isTexts = (value) => Array.isArray(value) && value.every(isText);
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const SOUND = {
  exercises: ({ code, verdict }) =>
    isText(code) &&
    (verdict === undefined ||
      (STATUSES.includes(verdict?.status) &&
        [verdict.message, verdict.code, verdict.printed].every(isText))),
  guesses: ({ text }) => isText(text),
  lessons: () => true,
  review: ({ streak }) => Number.isInteger(streak) && streak >= 0,
  drafts: ({ code, form }) => isText(code) && isTexts(form),
  cases: ({ seed, up_to, hard, saving, advice, named, flaws, held, points }) =>
    [seed, up_to, points].every(Number.isInteger) &&
    [hard, held].every((each) => typeof each === "boolean") &&
    Array.isArray(saving) &&
    saving.every(Number.isFinite) &&
    isText(advice) &&
    [named, flaws].every(isTexts),
};
// A lesson keeps the day on which it was begun, and a case its first hand-in.
const FIRST_STAYS = ["lessons", "cases"];
const TABLES = Object.keys(SOUND);
const empty = () => Object.fromEntries(TABLES.map((table) => [table, new Map()]));

function parsed(text) {
  let saved;
  try {
    saved = JSON.parse(text);
  } catch {
    throw new Error("it is not JSON, or has been cut short");
  }
  if (saved?.format !== KEY) throw new Error("it is not Never5's progress");
  if (saved.version === 1) saved = { ...saved, ...FORMAT, drafts: {}, cases: {} };
  if (saved.version !== FORMAT.version) throw new Error("it is from another version of the site");
  const tables = empty();
  for (const table of TABLES) {
    if (!isTable(saved[table])) throw new Error(`it lacks its ${table}`);
    for (const [name, entry] of Object.entries(saved[table])) {
      if (!(isTable(entry) && Number.isFinite(entry.at) && SOUND[table](entry))) {
        throw new Error(`an entry in its ${table} is damaged`);
      }
      tables[table].set(name, entry);
    }
  }
  return tables;
}

let state = empty();
let trouble = "";
const listeners = [];

function merge(other) {
  for (const table of TABLES) {
    for (const [name, entry] of other[table]) {
      const later = entry.at - (state[table].get(name)?.at ?? Number.NaN);
      if (!(FIRST_STAYS.includes(table) ? later >= 0 : later <= 0)) state[table].set(name, entry);
    }
  }
}

export function exported() {
  const tables = TABLES.map((table) => [table, Object.fromEntries(state[table])]);
  return JSON.stringify({ ...FORMAT, ...Object.fromEntries(tables) });
}

// Another tab may have saved since we looked. What cannot be read is never written over.
function sync({ write }) {
  try {
    const saved = localStorage.getItem(KEY);
    if (saved !== null) merge(parsed(saved));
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
export function importFrom(text) {
  merge(parsed(text));
  sync({ write: true });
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
