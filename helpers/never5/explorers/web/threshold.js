import { axisOf, scoreText } from "./axis.js";
import { prAndRoc } from "./curve.js";
import { caption, histograms, thresholdBox, thresholdKeys } from "./histograms.js";
import { gallery, unpackImages } from "./images.js";
import { CELL_NAMES, CELLS, measure, terms } from "./measures.js";
import {
  announcer,
  choice,
  follow,
  make,
  mark,
  meter,
  mount,
  save,
  share,
  shortened,
  twoByTwo,
  whole,
  write,
} from "./page.js";
import { Ranking, typed } from "./ranking.js";
import { EACH_SIDE, strip } from "./strip.js";

const MEASURES = ["precision", "recall", "F1", "false positive rate"];
const GALLERY_SIZE = 20;
const KEYS = "Drag the line, or use the keys: ← → one score, ↑ ↓ a longer step, Home and End.";

async function render({ model, el }) {
  const { classes, target, images, models } = model.get("_data");
  const truths = typed(Uint8Array, target);
  const rankings = new Map(models.map((each) => [each.name, new Ranking(each, truths)]));
  const paint = images && (await unpackImages(images));
  let ranking;
  let axis;
  let chosenCell = "FP";

  const threshold = () => Number(model.get("_thresholds")[model.get("model")]);
  const move = (value) =>
    save(model, "_thresholds", {
      ...model.get("_thresholds"),
      [model.get("model")]: String(value),
    });
  const now = () => [threshold(), ranking, axis];
  const { stepScore, onKey } = thresholdKeys(now, move);

  const names = models.map(({ name }) => [name, name]);
  const picker = choice("Model", names, (name) => save(model, "model", name));
  const field = thresholdBox(now, move);
  const axisNote = make("div.note.centred");
  const stepper = (by, text, label) =>
    make("button", { type: "button", "aria-label": label, onclick: () => stepScore(by) }, text);
  const slider = histograms(classes, (place) => move(axis.scoreAt(place)), onKey);
  const boxes = Object.fromEntries(CELLS.map((cell) => [cell, cellBox(cell)]));
  const meters = new Map(MEASURES.map((name) => [name, meter(name)]));
  const curves = prAndRoc();
  const nearest = paint && strip(classes.map(shortened), paint);
  const members = paint && gallery(paint, GALLERY_SIZE);
  const voice = announcer();

  function cellBox(cell) {
    const parts = [make("span.band", {}, cell), make("b.count")];
    const attributes = { "data-cell": cell, title: CELL_NAMES[cell] };
    if (!paint) return make("div.box", attributes, ...parts);
    const onclick = () => {
      chosenCell = cell;
      update();
    };
    return make("button.box", { ...attributes, type: "button", onclick }, ...parts);
  }

  function drawModel(name) {
    ranking = rankings.get(name);
    axis = axisOf(ranking);
    picker.show(name);
    slider.draw(ranking, axis);
    write(axisNote, caption(axis));
    const colour = `var(--${name === "forest" ? "forest" : "SGD"}-shade)`;
    for (const each of curves) each.draw(ranking, colour);
  }

  function showImages(level, counts) {
    nearest.show(ranking.nearest(level, EACH_SIDE));
    for (const cell of CELLS) mark(boxes[cell], "aria-pressed", cell === chosenCell);
    const rows = ranking.sample(level, chosenCell, GALLERY_SIZE);
    const text = `${rows.length} of the ${whole(counts[chosenCell])} ${CELL_NAMES[chosenCell]}`;
    members.show(rows, `${text}, from low scores to high. Choose another cell to see its images.`);
  }

  function update() {
    if (ranking !== rankings.get(model.get("model"))) drawModel(model.get("model"));
    const level = ranking.levelAt(threshold());
    const counts = ranking.counts(level);
    field.show();
    slider.show(threshold(), ranking, axis);
    for (const cell of CELLS) write(boxes[cell].lastChild, whole(counts[cell]));
    for (const [name, each] of meters) {
      each.show(
        measure(name, counts),
        name === "F1" ? "" : terms(name, counts).map(whole).join(" / "),
      );
    }
    for (const each of curves) each.show(counts);
    if (paint) showImages(level, counts);
    const spoken = [
      ...CELLS.map((cell) => `${whole(counts[cell])} ${CELL_NAMES[cell]}`),
      ...MEASURES.map((name) => `${name} ${share(measure(name, counts))}`),
    ];
    voice.say(`At ${scoreText(threshold())}: ${spoken.join(", ")}.`);
  }

  mount(
    el,
    "Threshold explorer",
    make(
      "div.row.spaced",
      {},
      models.length > 1 && picker.element,
      make(
        "div.row",
        {},
        field.element,
        stepper(-1, "◀", "Lower the threshold past one score"),
        stepper(1, "▶", "Raise the threshold past one score"),
      ),
    ),
    make("div", {}, field.complaint, make("div.note", {}, KEYS)),
    make("div", {}, slider.element, axisNote),
    nearest?.element,
    make(
      "div.panels",
      {},
      make(
        "div.numbers",
        {},
        twoByTwo(classes, boxes),
        ...[...meters.values()].map((each) => each.element),
      ),
      make("div.curves", {}, ...curves.map((each) => each.element)),
    ),
    members?.element,
    voice.element,
  );
  return follow(model, ["model", "_thresholds"], update);
}

export default { render };
