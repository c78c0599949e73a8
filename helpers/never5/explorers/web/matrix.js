import { gallery, unpackImages } from "./images.js";
import {
  choice,
  clamp,
  follow,
  make,
  mount,
  percent,
  save,
  shortened,
  whole,
  write,
} from "./page.js";

const VIEWS = [
  ["counts", "counts"],
  ["rows", "per cent of each row"],
  ["errors", "errors only"],
];
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const sum = (values) => values.reduce((total, value) => total + value, 0);

// An empty cell is not the same as a rare one.
function rateText(rate) {
  if (Number.isNaN(rate)) return "undefined";
  if (rate === 0) return "0";
  return rate < 0.1 ? "<0.1%" : `${rate.toFixed(1)}%`;
}

async function render({ model, el }) {
  const { classes, matrix, images, imageRows, imagesInACell } = model.get("_data");
  const members = images && gallery(await unpackImages(images), imagesInACell);
  const totals = matrix.map(sum);
  const sent = matrix.flat().map((count) => Math.min(count, imagesInACell));

  const shareOf = (row, column) => (100 * matrix[row][column]) / totals[row];
  const describe = (row, column) => {
    const count = `${whole(matrix[row][column])} of ${whole(totals[row])}`;
    const rate = matrix[row][column] || !totals[row] ? rateText(shareOf(row, column)) : "0%";
    return `Really ${classes[row]}, called ${classes[column]}: ${count} (${rate})`;
  };
  const choose = (row, column) => {
    save(model, "_cell", [row, column]);
    cells[row][column].focus(); // last, since it makes the browser lay the page out
  };
  const cells = matrix.map((counts, row) =>
    counts.map((_, column) =>
      make("td", {
        role: "gridcell",
        tabindex: -1,
        "aria-label": describe(row, column),
        onclick: () => choose(row, column),
      }),
    ),
  );
  const onkeydown = (event) => {
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    const moved = model.get("_cell").map((place, axis) => place + MOVES[event.key][axis]);
    choose(...moved.map((place) => clamp(place, 0, classes.length - 1)));
  };
  const heading = (scope, name) => make("th", { scope, title: name }, shortened(name));
  const table = make(
    "table",
    { role: "grid", "aria-label": "Confusion matrix. Rows are the truth.", onkeydown },
    make("tr", {}, make("td"), ...classes.map((name) => heading("col", name))),
    ...cells.map((row, place) => make("tr", {}, heading("row", classes[place]), ...row)),
  );
  const picker = choice("Show", VIEWS, (view) => save(model, "view", view));
  const summary = make("b.summary");
  let selected;

  function showView() {
    const view = model.get("view");
    picker.show(view);
    const isBlank = (row, column) => view === "errors" && row === column;
    const values = matrix.map((counts, row) =>
      counts.map((count, column) => {
        if (isBlank(row, column)) return 0;
        return view === "counts" ? count : shareOf(row, column);
      }),
    );
    const largest = Math.max(...values.flat().filter(Number.isFinite));
    for (const [row, rowValues] of values.entries()) {
      for (const [column, value] of rowValues.entries()) {
        const [cell, depth] = [cells[row][column], value / largest || 0];
        if (isBlank(row, column)) cell.textContent = "";
        else cell.textContent = view === "counts" ? whole(value) : rateText(value);
        cell.style.setProperty("--depth", percent(depth));
        cell.dataset.deep = depth > 0.55;
      }
    }
  }

  function showCell() {
    const [row, column] = model.get("_cell");
    write(summary, describe(row, column));
    const place = row * classes.length + column;
    const first = sum(sent.slice(0, place));
    const rows = Array.from({ length: sent[place] }, (_, offset) => first + offset);
    // The website sends all of MNIST, which its other pages have fetched, and says which are ours.
    const shown = imageRows ? rows.map((each) => imageRows[each]) : rows;
    const some = rows.length < matrix[row][column] ? `${rows.length} of them` : "All of them";
    members?.show(shown, rows.length ? some : "This cell is empty.");
    if (selected) Object.assign(selected, { ariaSelected: "false", tabIndex: -1 });
    selected = Object.assign(cells[row][column], { ariaSelected: "true", tabIndex: 0 });
  }

  const grid = [make("div"), make("div.head", {}, "Predicted"), make("div.head.side", {}, "Truth")];
  mount(
    el,
    "Confusion matrix explorer",
    picker.element,
    make("div.note", {}, "Click a cell, then move with the arrow keys."),
    make(
      "div.panels",
      {},
      make("div.many", {}, ...grid, make("div.scrolls", {}, table)),
      make("div.behind", {}, summary, members?.element),
    ),
  );
  const stops = [follow(model, ["view"], showView), follow(model, ["_cell"], showCell)];
  return () => stops.map((stop) => stop());
}

export default { render };
