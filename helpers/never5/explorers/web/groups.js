import { axisOf, scoreText } from "./axis.js";
import { caption, histograms, thresholdBox, thresholdKeys } from "./histograms.js";
import { measure, terms } from "./measures.js";
import { announcer, choice, follow, make, mount, save, share, whole, write } from "./page.js";
import { Ranking, typed } from "./ranking.js";

const MEASURES = ["recall", "false positive rate", "precision", "share flagged"];
const CLOSE = 0.02;
const MODES = [
  [false, "one at a time"],
  [true, "together"],
];

// One measure: a bar and a value for each group, and the gap between them.
function comparison(name) {
  const sides = [0, 1].map(() => {
    const [value, working, bar] = [make("b.value"), make("span.working"), make("span.fill")];
    bar.style.background = `var(--${name.replaceAll(" ", "-")}-shade, var(--muted))`;
    const parts = make("div.side-of", {}, value, working, make("span.track", {}, bar));
    return { value, working, bar, element: make("td", {}, parts) };
  });
  const gap = make("td.gap");
  const cells = [make("th", { scope: "row" }, name), ...sides.map((each) => each.element), gap];
  return {
    element: make("tr", { "data-measure": name }, ...cells),
    show(counts) {
      const values = counts.map((each) => measure(name, each));
      for (const [place, { value, working, bar }] of sides.entries()) {
        write(value, share(values[place]));
        write(working, terms(name, counts[place]).map(whole).join(" / "));
        bar.style.scale = `${values[place] || 0} 1`;
      }
      const apart = Math.abs(values[0] - values[1]);
      write(gap, share(apart));
      gap.toggleAttribute("data-close", apart < CLOSE);
      return `${name} ${values.map(share).join(" and ")}`;
    },
  };
}

function render({ model, el }) {
  const { groups, start } = model.get("_data");
  const rankings = groups.map((each) => new Ranking(each, typed(Uint8Array, each.target)));
  const axis = axisOf(...rankings);
  let together = false;

  const thresholds = () => model.get("_thresholds").map(Number);
  const move = (group, value) =>
    save(
      model,
      "_thresholds",
      thresholds().map((old, place) => String(together || place === group ? value : old)),
    );
  const mode = choice("Move the thresholds", MODES, (chosen) => {
    together = chosen;
    mode.show(together);
    move(0, thresholds()[0]);
  });
  mode.show(together);
  const reset = make(
    "button",
    { type: "button", onclick: () => save(model, "_thresholds", [start, start]) },
    `Put both back at ${scoreText(Number(start))}`,
  );

  const panels = groups.map(({ name }, group) => {
    const ranking = rankings[group];
    const moveOwn = (value) => move(group, value);
    const now = () => [thresholds()[group], ranking, axis];
    const { onKey } = thresholdKeys(now, moveOwn);
    const label = `Threshold for ${name}`;
    const field = thresholdBox(now, moveOwn, label);
    const onDrag = (place) => moveOwn(axis.scoreAt(place));
    const slider = histograms(["negative", "positive"], onDrag, onKey, label);
    slider.draw(ranking, axis);
    const [negatives, positives] = ranking.totals;
    const prevalence = `prevalence ${share(positives / (negatives + positives))}`;
    const about = make("span", {}, make("b", {}, name), `, ${prevalence}`);
    const title = make("div.row.spaced", {}, about, field.element);
    return {
      slider,
      field,
      element: make("div.group", {}, title, field.complaint, slider.element),
    };
  });
  const rows = MEASURES.map(comparison);
  const heads = ["Measure", ...groups.map(({ name }) => name), "Gap"];
  const voice = announcer();

  function update() {
    const counts = thresholds().map((threshold, group) => {
      panels[group].slider.show(threshold, rankings[group], axis);
      panels[group].field.show();
      return rankings[group].counts(rankings[group].levelAt(threshold));
    });
    const said = rows.map((row) => row.show(counts));
    voice.say(`${groups.map(({ name }) => name).join(" and ")}: ${said.join(", ")}.`);
  }

  mount(
    el,
    "Two-group explorer",
    make("div.row.spaced", {}, mode.element, reset),
    make("div.groups", {}, ...panels.map((each) => each.element)),
    make("div.note.centred", {}, caption(axis)),
    make(
      "table.gaps",
      {},
      make("thead", {}, make("tr", {}, ...heads.map((text) => make("th", { scope: "col" }, text)))),
      make("tbody", {}, ...rows.map((row) => row.element)),
    ),
    make("div.note", {}, `A gap under ${CLOSE} is marked. These are counts, with no interval.`),
    voice.element,
  );
  return follow(model, ["_thresholds"], update);
}

export default { render };
