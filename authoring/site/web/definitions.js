// On the page of search results, the glossary's definitions come first.
import { address, fetched, make } from "./parts.js";

const MOST = 3;
const plain = (text) =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}+]+/gu, " ")
    .trim()} `;

// A term's own name counts for most, then another name for it, and then a part of either.
function closeness({ name, also }, asked) {
  const names = [name, ...also.split(", ")].map(plain);
  const place = names.findIndex((each) => [each, each.replace(/ $/, "s ")].includes(asked));
  if (place >= 0) return place ? 2 : 3;
  return Number(names.some((each) => each.includes(asked)));
}

export async function showDefinitions(results) {
  const asked = plain(new URLSearchParams(location.search).get("q") ?? "");
  if (!asked.trim()) return;
  const terms = await (await fetched("_static/glossary.json")).json();
  const found = terms
    .filter((term) => closeness(term, asked))
    .sort((a, b) => closeness(b, asked) - closeness(a, asked));
  const entries = found
    .slice(0, MOST)
    .flatMap(({ name, anchor, means, also }) => [
      make("dt", {}, make("a", { href: address(`glossary.html#${anchor}`) }, name)),
      make("dd", {}, means, also && make("i", {}, ` Also ${also}.`)),
    ]);
  if (entries.length) results.before(make("dl.definitions", {}, ...entries));
}
