import { axisOf, scoreText, ticks } from "./axis.js";
import { prAndRoc } from "./curve.js";
import { dragging } from "./histograms.js";
import { CELL_NAMES, CELLS, measure } from "./measures.js";
import {
  announcer,
  coarse,
  follow,
  make,
  mark,
  meter,
  mount,
  put,
  save,
  share,
  twoByTwo,
  whole,
  write,
} from "./page.js";
import { Ranking, typed } from "./ranking.js";

const CASES = 10000;
const POINTS = 200;
const COLOUR = "var(--SGD-shade)";
const MEASURES = ["precision", "recall", "false positive rate"];
const PREVALENCES = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9];
const MISS_COSTS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];

const brief = (value) => scoreText(Number(value.toPrecision(3)));
// Less than one case is still not none.
const cases = (count) => scoreText(count < 10 ? Number(count.toPrecision(2)) : Math.round(count));

// A slider over a list of values. One set from Python need not be on the list.
function slider(label, values, describe, onChoose) {
  const oninput = () => onChoose(values[input.valueAsNumber]);
  const input = make("input", {
    type: "range",
    max: values.length - 1,
    "aria-label": label,
    oninput,
  });
  const text = make("b");
  return {
    element: make("div.dial", {}, make("span", {}, label), input, text),
    show(value) {
      const [place, words] = [values.findLastIndex((each) => each <= value), describe(value)];
      if (input.valueAsNumber !== place) input.value = place;
      mark(input, "aria-valuetext", words);
      write(text, words);
    },
  };
}

function render({ model, el }) {
  const data = model.get("_data");
  const ranking = new Ranking(data.model, typed(Uint8Array, data.target));
  const axis = axisOf(ranking);
  const upTo = (last) => Array.from({ length: last + 1 }, (_, index) => index / last);
  const thresholds = upTo(POINTS).map((place) => axis.scoreAt(place));
  // The curves are redrawn at each step, so they use a few hundred of the thresholds.
  const quantiles = upTo(POINTS).map((fraction) => ranking.quantile(1, fraction));
  const levelsAlong = thresholds.map((score) => ranking.levelAt(score));
  const levels = [
    ...new Set([...levelsAlong, ...quantiles.map((score) => ranking.levelAt(score))]),
  ];
  levels.sort((a, b) => a - b);
  const thinned = { levels: levels.slice(0, -1), counts: (place) => counts(levels[place]) };
  // Going past negatives alone always saves, so the cost is lowest at a positive, or above them all.
  const [negatives, positives] = ranking.below;
  const candidates = [...positives.keys()].filter((at) => positives[at + 1] !== positives[at]);
  let weights;
  let cheapest;
  let ceiling;

  function counts(level) {
    const { TN, FP, FN, TP } = ranking.counts(level);
    return { TN: TN * weights[0], FP: FP * weights[0], FN: FN * weights[1], TP: TP * weights[1] };
  }
  const costOf = ({ FP, FN }) => FP + FN * model.get("miss_cost");
  const thresholdAt = (level) => ranking.levels[level] ?? axis.aboveAll;
  const move = (threshold) => save(model, "_threshold", String(threshold));

  const dials = {
    prevalence: slider(
      "Prevalence",
      [...new Set([...PREVALENCES, model.get("prevalence")])].sort((a, b) => a - b),
      (value) => `${brief(100 * value)}%`,
      (value) => save(model, "prevalence", value),
    ),
    miss_cost: slider(
      "Cost of a miss",
      MISS_COSTS,
      (value) => `${brief(value)} × a false alarm`,
      (value) => save(model, "miss_cost", value),
    ),
    _threshold: slider("Threshold", [...new Set(thresholds)], scoreText, move),
  };
  const [misses, total] = ["FN", "FP"].map((cell) => make("path", { fill: `var(--${cell})` }));
  const box = { viewBox: `0 0 ${POINTS} 1`, preserveAspectRatio: "none", "aria-hidden": true };
  const [handle, lowest, top] = [
    make("div.handle", {}, make("span", {}, "↔")),
    make("div.point"),
    make("span.note"),
  ];
  const label = "Cost against threshold, split into false alarms and misses";
  const valley = make(
    "div.valley",
    { role: "img", "aria-label": label, ...dragging((place) => move(axis.scoreAt(place))) },
    make("svg", box, total, misses),
    handle,
    lowest,
  );
  const [now, best, voice] = [make("b.cost"), make("span.cheapest"), announcer()];
  const boxes = Object.fromEntries(
    CELLS.map((cell) => [
      cell,
      make("div.box", { "data-cell": cell }, make("span.band", {}, cell), make("b.count")),
    ]),
  );
  const meters = MEASURES.map((name) => [name, meter(name)]);
  const curves = prAndRoc();
  const [pr, roc] = curves;

  function drawWorld() {
    const prevalence = model.get("prevalence");
    weights = [1 - prevalence, prevalence].map(
      (part, truth) => (CASES * part) / ranking.totals[truth],
    );
    const missWeight = weights[1] * model.get("miss_cost");
    const saving = (level) => negatives[level] * weights[0] - positives[level] * missWeight;
    cheapest = candidates.reduce((best, level) => (saving(level) > saving(best) ? level : best));
    const [always, never] = [0, ranking.levels.length].map((level) => costOf(counts(level)));
    ceiling = 1.6 * Math.min(always, never);
    const along = levelsAlong.map(counts);
    const area = (heights) =>
      `M0 1${heights.map((height, x) => `L${x} ${coarse(1 - Math.min(1, height / ceiling))}`).join("")}V1z`;
    total.setAttribute("d", area(along.map(costOf)));
    misses.setAttribute("d", area(along.map(({ FN }) => costOf({ FP: 0, FN }))));
    const cost = costOf(counts(cheapest));
    put(lowest, axis.placeOf(thresholdAt(cheapest)), cost / ceiling);
    write(top, `Cost of false alarms (gold) and misses (red), cut off at ${cases(ceiling)}`);
    write(
      best,
      `At its lowest (●) it is ${cases(cost)}. Never saying yes costs ${cases(never)}, and always saying yes ${cases(always)}.`,
    );
    pr.draw(thinned, COLOUR);
    showThreshold();
  }

  function showThreshold() {
    const threshold = Number(model.get("_threshold"));
    const here = counts(ranking.levelAt(threshold));
    for (const [name, dial] of Object.entries(dials)) dial.show(Number(model.get(name)));
    put(handle, axis.placeOf(threshold));
    write(now, `Cost for ${whole(CASES)} cases: ${cases(costOf(here))}`);
    for (const cell of CELLS) write(boxes[cell].lastChild, cases(here[cell]));
    for (const [name, each] of meters) each.show(measure(name, here));
    for (const each of curves) each.show(here);
    const errors = ["FP", "FN"].map((cell) => `${cases(here[cell])} ${CELL_NAMES[cell]}`);
    voice.say(
      `${now.textContent}, from ${errors.join(" and ")}. Precision ${share(measure("precision", here))}.`,
    );
  }

  const onclick = () => move(thresholdAt(cheapest));
  mount(
    el,
    "Prevalence and cost explorer",
    ...Object.values(dials).map((dial) => dial.element),
    make("div.histograms", {}, top, valley, make("div.ticks", {}, ...ticks(axis))),
    axis.name !== "Score" && make("div.note.centred", {}, `${axis.name}.`),
    make(
      "div.row.spaced",
      {},
      now,
      make("button", { type: "button", onclick }, "Go to the cheapest threshold"),
    ),
    best,
    make(
      "div.panels",
      {},
      make(
        "div.numbers",
        {},
        twoByTwo(["no", "yes"], boxes),
        make("div.note", {}, `Average counts in ${whole(CASES)} cases.`),
        ...meters.map(([, each]) => each.element),
      ),
      make("div.curves", {}, ...curves.map((each) => each.element)),
    ),
    voice.element,
  );
  const stops = [
    follow(model, ["prevalence", "miss_cost"], drawWorld),
    follow(model, ["_threshold"], showThreshold),
  ];
  roc.draw(thinned, COLOUR); // once, since no prevalence or cost changes it
  return () => stops.map((stop) => stop());
}

export default { render };
