// The two score histograms, which together are the slider for the threshold.
import { BARS, readScore, scoreText, thresholdText, ticks } from "./axis.js";
import { clamp, make, percent, put, whole } from "./page.js";

const NO_NUMBER = "That is not clearly a number. Write it as 0.25 or −10,000.";

export const caption = (axis) =>
  `${axis.name}. Heights are on a square-root scale, and the end bars take in the tails.`;

function barCounts(ranking, axis, truth) {
  // Edges sit a hair low, so that a score on one is not put a bar too low by rounding.
  const edge = (bar) => ranking.below[truth][ranking.levelAt(axis.exactly((bar - 1e-6) / BARS))];
  const below = [
    0,
    ...Array.from({ length: BARS - 1 }, (_, bar) => edge(bar + 1)),
    ranking.totals[truth],
  ];
  return below.slice(1).map((count, bar) => count - below[bar]);
}

// Listeners that give `onDrag` a place from 0 to 1 across their element.
export function dragging(onDrag) {
  const drag = ({ currentTarget, clientX }) => {
    const box = currentTarget.getBoundingClientRect();
    onDrag((clientX - box.left) / box.width);
  };
  return {
    onpointerdown(event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      drag(event);
    },
    onpointermove: (event) => event.currentTarget.hasPointerCapture(event.pointerId) && drag(event),
  };
}

// What the keys do to a threshold. `now` gives it, with its ranking and its axis.
export function thresholdKeys(now, move) {
  function stepScore(by) {
    const [threshold, ranking, axis] = now();
    move(ranking.levels[Math.max(0, ranking.levelAt(threshold) + by)] ?? axis.aboveAll);
  }
  function stepFar(by) {
    const [threshold, , axis] = now();
    move(axis.scoreAt(axis.placeOf(threshold) + by));
  }
  const actions = {
    ArrowLeft: () => stepScore(-1),
    ArrowRight: () => stepScore(1),
    ArrowDown: () => stepFar(-0.01),
    ArrowUp: () => stepFar(0.01),
    PageDown: () => stepFar(-0.1),
    PageUp: () => stepFar(0.1),
    Home: () => stepFar(-1),
    End: () => stepFar(1),
  };
  function onKey(event) {
    if (!(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  }
  return { stepScore, onKey };
}

// A box in which to type the threshold, and its complaint about anything that is no number.
export function thresholdBox(now, move, label = "Threshold") {
  const { stepScore } = thresholdKeys(now, move);
  const complaint = make("div.complaint", { role: "alert" });
  let shown;
  function show() {
    const [threshold, ranking] = now();
    shown = thresholdText(threshold, ranking);
    if (field.value !== shown) field.value = shown;
    field.setAttribute("aria-valuetext", shown);
    complaint.replaceChildren();
  }
  function enter() {
    const value = readScore(field.value);
    if (Number.isNaN(value)) {
      complaint.replaceChildren(NO_NUMBER);
      return false;
    }
    // What is shown may be rounded, so it must not replace the threshold.
    if (field.value !== shown) move(value);
    show();
    return true;
  }
  // Not a box of type "number", which drops a pasted minus sign without a word.
  const field = make("input", {
    role: "spinbutton",
    "aria-label": label,
    autocomplete: "off",
    onchange: enter,
    onkeydown(event) {
      const by = { ArrowDown: -1, ArrowUp: 1, Enter: 0 }[event.key];
      if (by === undefined) return;
      event.preventDefault();
      if (enter() && by) stepScore(by);
    },
  });
  return { element: make("label.row", {}, "Threshold", field), complaint, show };
}

export function histograms(classes, onDrag, onKey, label = "Threshold") {
  const heaps = [
    ["TN", "FP"],
    ["FN", "TP"],
  ].map((cells) => {
    const paths = cells.map((cell) => make("path", { fill: `var(--${cell})` }));
    const box = { viewBox: `0 0 ${BARS} 1`, preserveAspectRatio: "none", "aria-hidden": true };
    const [left, right] = paths.map((path) => make("svg", box, path));
    const title = make("span.heap-title");
    const handle = make("div.handle");
    const element = make("div.heap", {}, left, right, title, handle);
    return { paths, left, right, title, handle, element };
  });
  heaps[0].handle.append(make("span", {}, "↔"));
  const scale = make("div.ticks");
  const slider = make(
    "div.slider",
    {
      role: "slider",
      tabindex: 0,
      "aria-label": label,
      onkeydown: onKey,
      ...dragging(onDrag),
    },
    ...heaps.map((heap) => heap.element),
  );
  return {
    element: make("div.histograms", {}, slider, scale),
    draw(ranking, axis) {
      for (const [truth, heap] of heaps.entries()) {
        const counts = barCounts(ranking, axis, truth);
        const tallest = Math.max(...counts);
        const tops = counts.map((count) => `V${1 - Math.sqrt(count / tallest)}h1`);
        for (const path of heap.paths) path.setAttribute("d", `M0 1${tops.join("")}V1z`);
        heap.title.textContent = `really ${classes[truth]}: ${whole(ranking.totals[truth])}`;
      }
      scale.replaceChildren(...ticks(axis));
      slider.setAttribute("aria-valuemin", ranking.levels[0]);
      slider.setAttribute("aria-valuemax", axis.aboveAll);
    },
    show(threshold, ranking, axis) {
      const place = axis.placeOf(threshold);
      for (const heap of heaps) {
        put(heap.handle, place);
        heap.left.style.clipPath = `inset(0 ${percent(1 - place)} 0 0)`;
        heap.right.style.clipPath = `inset(0 0 0 ${percent(place)})`;
      }
      slider.setAttribute("aria-valuenow", clamp(threshold, ranking.levels[0], axis.aboveAll));
      slider.setAttribute("aria-valuetext", scoreText(threshold));
    },
  };
}
