// The threshold explorer on a page with no Jupyter, and so with a stand-in for the widget's model.
import { Ranking } from "./ranking.js";
import explorer from "./threshold.js";

const bytes = (base64) => Uint8Array.from(atob(base64), (each) => each.charCodeAt(0));

export default function show(el, { classes, models, thresholds }) {
  const target = bytes("");
  const stops = new Map();
  for (const each of models) {
    for (const key of ["order", "levels", "negativesBelow", "positivesBelow"]) {
      each[key] = bytes(each[key]);
    }
    if (each.isThinned) stops.set(each.name, new Ranking(each, target));
  }
  // Between the scores that were kept the counts are not known, so the line moves on to one of
  // them, in the direction that it was going.
  const snap = ([name, text]) => {
    const ranking = stops.get(name);
    if (!ranking) return [name, text];
    const [wanted, now] = [text, state._thresholds[name]].map(Number);
    const level = ranking.levelAt(wanted);
    const isStuck = wanted < now && ranking.levels[level] >= now;
    return [name, String(ranking.levels[Math.max(0, level - isStuck)] ?? text)];
  };
  const state = {
    model: models[0].name,
    _thresholds: thresholds,
    _data: { classes, target, images: null, models },
  };
  const listeners = new Map();
  const model = {
    get: (name) => state[name],
    set(name, value) {
      state[name] = name === "model" ? value : Object.fromEntries(Object.entries(value).map(snap));
      listeners.get(`change:${name}`)();
    },
    on: (event, listener) => listeners.set(event, listener),
    save_changes() {},
  };
  return explorer.render({ model, el });
}
