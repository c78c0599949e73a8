// The website's saved progress: its format, and which of two entries stays.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as saved from "../../authoring/site/web/saved.js";

const STARTER = "answer = ...";
const checked = (code, status) => ({ code, verdict: { status, code, message: "", printed: "" } });
const holding = (table, entry) => ({ ...saved.empty(), [table]: new Map([["x", entry]]) });
const codes = (entry) => saved.answersIn(entry).map(({ code }) => code);

function afterImport(ours, theirs) {
  const state = holding("exercises", ours);
  const counts = saved.takeIn(state, holding("exercises", theirs), new Map([["x", STARTER]]));
  return { entry: state.exercises.get("x"), counts };
}

test("the first format opens whole, and what is written reads back the same", () => {
  const text = readFileSync(new URL("../promises/release_2/progress.json", import.meta.url), "utf8");
  const again = JSON.parse(saved.written(saved.parsed(saved.written(saved.parsed(text)))));
  assert.deepEqual(again, { ...JSON.parse(text), version: 2, drafts: {}, cases: {} });
});

test("a damaged entry is refused", () => {
  for (const [table, entry] of [
    ["exercises", { code: "", earlier: [null], at: 1 }],
    ["exercises", { ...checked("", "unchecked"), at: 1 }],
    ["drafts", { code: "", form: [1], at: 1 }],
    ["cases", { at: 1 }],
    ["lessons", {}],
  ]) {
    assert.throws(() => saved.parsed(saved.written(holding(table, entry))), /damaged/);
  }
});

test("an import keeps the better answer whichever side and whenever it was written", () => {
  const ranked = [{ code: STARTER }, checked("1", "wrong"), checked("2", "correct")];
  for (const [place, worse] of ranked.entries()) {
    for (const better of ranked.slice(place + 1)) {
      const [late, early] = [
        { ...worse, at: 9 },
        { ...better, at: 1 },
      ];
      for (const { entry } of [afterImport(late, early), afterImport(early, late)]) {
        assert.deepEqual(entry.verdict, better.verdict);
        assert.deepEqual(codes(entry), place ? [better.code, worse.code] : [better.code]);
        assert.ok(entry.at > 9);
      }
    }
  }
});

test("between equals the later wins, it is counted, and importing again adds nothing", () => {
  const file = { code: "theirs", at: 2 };
  const { entry, counts } = afterImport({ code: "ours", at: 1 }, file);
  assert.deepEqual(codes(entry), ["theirs", "ours"]);
  assert.deepEqual(counts, { added: 0, theirs: 1, ours: 0 });
  assert.deepEqual(codes(afterImport(entry, file).entry), ["theirs", "ours"]);
});

test("a right answer outlives an edit, a wrong check and starting again", () => {
  let entry = { ...checked("right", "correct"), code: "edited" };
  entry = saved.showing(checked("edited", "wrong"), saved.answersIn(entry), STARTER);
  entry = saved.showing({ code: STARTER }, saved.answersIn(entry), STARTER);
  assert.equal(entry.verdict, undefined);
  assert.deepEqual(entry.earlier, [checked("edited", "wrong"), checked("right", "correct")]);
});

test("another tab's later edit wins, but a lesson and a case keep their first entry", () => {
  for (const [table, kept] of Object.entries({ exercises: 2, drafts: 2, lessons: 1, cases: 1 })) {
    for (const at of [1, 2]) {
      const state = holding(table, { at });
      saved.catchUp(state, holding(table, { at: 3 - at }));
      assert.equal(state[table].get("x").at, kept);
    }
  }
});
