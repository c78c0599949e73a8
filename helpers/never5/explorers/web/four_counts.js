import { CELL_NAMES, CELLS, FRACTIONS, means, measure, terms } from "./measures.js";
import {
  announcer,
  choice,
  clamp,
  follow,
  make,
  mark,
  meter,
  mount,
  save,
  share,
  twoByTwo,
  whole,
  write,
} from "./page.js";

const COLUMNS = 20;
const ROWS = 6;

// The fewest cases to a dot, from 1, 2, 5, 10…, with which `most` cases fit in a box.
function casesPerDot(most) {
  const needed = Math.max(1, most / (COLUMNS * ROWS));
  const power = 10 ** Math.floor(Math.log10(needed));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= needed);
}

// A slider reaches all the cases that we started from, and lets a small count grow a dozen times.
function reachOf(start, place) {
  const total = start.reduce((sum, count) => sum + count);
  return Math.max(10, total, Math.min(1000, 12 * start[place]));
}

// A last, smaller dot stands for what is left over, so that no case vanishes.
function dotsPath(dots) {
  return Array.from({ length: Math.ceil(dots) }, (_, dot) => {
    const radius = Math.max(0.1, 0.38 * Math.sqrt(Math.min(1, dots - dot)));
    const [x, y] = [(dot % COLUMNS) + 0.5, Math.floor(dot / COLUMNS) + 0.5];
    return `M${x} ${y - radius}a${radius} ${radius} 0 1 0 0.001 0z`;
  }).join("");
}

function countBox(cell, most, onCount) {
  const read = ({ target }) => {
    if (!Number.isNaN(target.valueAsNumber))
      onCount(clamp(Math.round(target.valueAsNumber), 0, most));
  };
  const common = { min: 0, "aria-label": CELL_NAMES[cell], oninput: read };
  const field = make("input", { type: "number", max: most, ...common });
  const slider = make("input", { type: "range", ...common });
  const dots = make("path", { fill: `var(--${cell})` });
  const picture = make("svg", { viewBox: `0 0 ${COLUMNS} ${ROWS}`, "aria-hidden": true }, dots);
  const band = make("div.band", {}, `${CELL_NAMES[cell]} (${cell})`);
  const element = make(
    "div.box",
    { "data-cell": cell },
    band,
    picture,
    make("div.row", {}, slider, field),
  );
  field.addEventListener("blur", () => {
    field.value = slider.value;
  });
  return {
    element,
    show(count, reach, perDot, isDivisor) {
      // The slider's end holds still while the slider itself is being moved.
      if (slider.valueAsNumber !== count || !slider.matches(":focus")) {
        mark(slider, "max", Math.max(reach, count));
      }
      slider.value = count;
      if (field.valueAsNumber !== count) field.value = count;
      mark(dots, "d", dotsPath(count / perDot));
      mark(element, "data-divisor", isDivisor);
    },
  };
}

function render({ model, el }) {
  const { starts, measures, most } = model.get("_data");
  const fractions = measures.filter((name) => name !== "means");
  let chosen = fractions.includes("precision") ? "precision" : fractions[0];
  let start = starts[0][1];

  const picker = choice(
    "Start from",
    starts.map(([name], place) => [place, name]),
    (place) => {
      start = starts[place][1];
      save(model, "_counts", start);
      update();
    },
  );
  const boxes = CELLS.map((cell, place) =>
    countBox(cell, most, (count) =>
      save(model, "_counts", model.get("_counts").with(place, count)),
    ),
  );
  const meters = fractions.map((name) => {
    const onclick = () => {
      chosen = name;
      update();
    };
    return [name, meter(name, "button", { type: "button", onclick })];
  });
  const meanMeters = ["arithmetic", "geometric", "harmonic"].map((name) => [name, meter(name)]);
  const f1 = meter("F1");
  const [legend, divisor, voice] = [make("div.note"), make("div.divisor"), announcer()];

  function update() {
    const list = model.get("_counts");
    const counts = Object.fromEntries(CELLS.map((cell, place) => [cell, list[place]]));
    const perDot = casesPerDot(Math.max(...list));
    const below = chosen ? FRACTIONS[chosen][1] : [];
    picker.show(starts.findIndex(([, each]) => String(each) === String(list)));
    for (const [place, cell] of CELLS.entries()) {
      boxes[place].show(
        counts[cell],
        reachOf(start, place),
        perDot,
        !chosen || below.includes(cell),
      );
    }
    write(
      legend,
      perDot === 1 ? "Each dot is one case." : `Each full dot is ${whole(perDot)} cases.`,
    );
    if (chosen) {
      const cases = terms(chosen, counts)[1];
      write(
        divisor,
        `The outlined cells are what ${chosen} divides by: ${below.join(" + ")} = ${whole(cases)}.${cases ? "" : " With nothing to divide by, it is undefined."}`,
      );
    }
    for (const [name, each] of [...meters, ["F1", f1]]) {
      each.show(measure(name, counts), terms(name, counts).map(whole).join(" / "));
    }
    for (const [name, each] of meters) mark(each.element, "aria-pressed", name === chosen);
    for (const [name, each] of meanMeters) each.show(means(counts)[name]);
    const spoken = measures.map((name) => (name === "means" ? "F1" : name));
    voice.say(spoken.map((name) => `${name} ${share(measure(name, counts))}`).join(", "));
  }

  const elements = (pairs) => pairs.map(([, each]) => each.element);
  const matrix = twoByTwo(
    ["negative", "positive"],
    Object.fromEntries(CELLS.map((cell, place) => [cell, boxes[place].element])),
  );
  const heading = fractions.length > 1 ? "Choose a measure" : "The measure";
  mount(
    el,
    "Four counts explorer",
    make("div.row.spaced", {}, picker.element, legend),
    make("div.counts", {}, matrix),
    divisor,
    make(
      "div.panels",
      {},
      chosen && make("div.numbers", {}, make("b", {}, heading), ...elements(meters)),
      measures.includes("means") &&
        make(
          "div.numbers",
          {},
          make("b", {}, "Means of precision and recall"),
          ...elements(meanMeters),
          make("b", {}, "Straight from the counts"),
          f1.element,
        ),
    ),
    voice.element,
  );
  return follow(model, ["_counts"], update);
}

export default { render };
