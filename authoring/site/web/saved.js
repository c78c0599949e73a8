// The format of saved progress, and which of two entries stays. docs/site.md describes both.
// Nothing here touches the page or the browser's storage.

export const KEY = "never5-progress";
const FORMAT = { format: KEY, version: 2 };
// Of a verdict that is kept. A check that could not be made leaves the last one as it was.
export const STATUSES = ["correct", "wrong", "unattempted", "error", "stopped"];

const isText = (value) => typeof value === "string";
const isListOf = (isItem, value) => Array.isArray(value) && value.every(isItem);
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isVerdict = (verdict) =>
  STATUSES.includes(verdict?.status) &&
  [verdict.message, verdict.code, verdict.printed].every(isText);
const isAnswer = (answer) =>
  isText(answer?.code) && (answer.verdict === undefined || isVerdict(answer.verdict));
const SOUND = {
  exercises: (entry) => isAnswer(entry) && isListOf(isAnswer, entry.earlier ?? []),
  guesses: ({ text }) => isText(text),
  lessons: () => true,
  review: ({ streak }) => Number.isInteger(streak) && streak >= 0,
  drafts: ({ code, form }) => isText(code) && isListOf(isText, form),
  cases: ({ seed, up_to, hard, saving, advice, named, flaws, held, points }) =>
    [seed, up_to, points].every(Number.isInteger) &&
    [hard, held].every((each) => typeof each === "boolean") &&
    isListOf(Number.isFinite, saving) &&
    isText(advice) &&
    [named, flaws].every((names) => isListOf(isText, names)),
};
const TABLES = Object.keys(SOUND);
// A lesson keeps the day on which it was begun, and a case its first hand-in.
const FIRST_STAYS = ["lessons", "cases"];

export const empty = () => Object.fromEntries(TABLES.map((table) => [table, new Map()]));

export function parsed(text) {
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

export function written(state) {
  const tables = TABLES.map((table) => [table, Object.fromEntries(state[table])]);
  return JSON.stringify({ ...FORMAT, ...Object.fromEntries(tables) });
}

const replaces = (table, entry, old) =>
  !old || (FIRST_STAYS.includes(table) ? entry.at < old.at : entry.at > old.at);

// For another tab's work. Tabs follow each other, so its later entry was built on ours.
export function catchUp(state, other) {
  for (const table of TABLES) {
    for (const [name, entry] of other[table]) {
      if (replaces(table, entry, state[table].get(name))) state[table].set(name, entry);
    }
  }
}

export const isSolved = (answer) => answer?.verdict?.status === "correct";

// The answers that an exercise's entry holds: the one in the editor, the one that was last right if
// that has been edited since, and those that were put aside.
export function answersIn(entry) {
  if (!entry) return [];
  const { code, verdict, earlier = [] } = entry;
  if (verdict?.code === code) return [{ code, verdict }, ...earlier];
  return [{ code }, ...(isSolved(entry) ? [{ code: verdict.code, verdict }] : []), ...earlier];
}

// An entry that shows `answer`, and keeps each of the `others` that differs from it and the starter.
export function showing({ code, verdict }, others, starter) {
  const earlier = new Map();
  for (const other of others) {
    const isNew = ![code, starter, ""].some((text) => text?.trim() === other.code.trim());
    if (isNew && !earlier.get(other.code)?.verdict) earlier.set(other.code, other);
  }
  return { code, ...(verdict && { verdict }), earlier: [...earlier.values()] };
}

// For a file from elsewhere, whose answers were written with no sight of ours. A solved answer beats
// an unsolved one, any work beats the starter, and then the later wins. The loser is put aside.
// Returns how many entries were new, and for exercises that both had, whose answer stayed.
export function takeIn(state, file, starters) {
  const counts = { added: 0, theirs: 0, ours: 0 };
  for (const [name, theirs] of file.exercises) {
    const ours = state.exercises.get(name);
    if (!ours) continue;
    const starter = starters.get(name);
    const rank = (entry) => 2 * isSolved(entry) + (entry.code.trim() !== starter?.trim());
    const isTheirs = (rank(theirs) - rank(ours) || theirs.at - ours.at) > 0;
    const [winner, loser] = isTheirs ? [theirs, ours] : [ours, theirs];
    const entry = showing(winner, [...answersIn(loser), ...(winner.earlier ?? [])], starter);
    // Later than both, or the other tabs would undo it.
    state.exercises.set(name, { ...entry, at: Math.max(ours.at, theirs.at) + 1 });
    if (ours.code !== theirs.code) counts[isTheirs ? "theirs" : "ours"] += 1;
  }
  for (const table of ["exercises", "guesses", "cases"]) {
    counts.added += [...file[table].keys()].filter((name) => !state[table].has(name)).length;
  }
  catchUp(state, file);
  return counts;
}
