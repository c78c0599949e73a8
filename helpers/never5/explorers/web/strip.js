// The images nearest the threshold, which slide across it as it moves.
import { blankImage } from "./images.js";
import { make, write } from "./page.js";

export const EACH_SIDE = 7;

export function strip(classes, paint) {
  const newTile = () => make("div.tile", {}, blankImage(), make("div.band"));
  const tiles = Array.from({ length: 2 * EACH_SIDE }, newTile);
  const track = make("div.strip", { role: "img" }, ...tiles);
  const sides = [`← called ${classes[0]}`, `called ${classes[1]} →`];
  const heading = make("div.sides", {}, ...sides.map((text) => make("span", {}, text)));
  let tileOfRow = new Map();
  return {
    element: make("div.nearest", {}, heading, track),
    show(cases) {
      const staying = cases.map(({ row }) => tileOfRow.get(row));
      const spare = tiles.filter((tile) => !staying.includes(tile));
      tileOfRow = new Map();
      for (const [index, { row, place, cell }] of cases.entries()) {
        const tile = staying[index] ?? spare.shift();
        tileOfRow.set(row, tile);
        paint(tile.firstChild, row);
        write(tile.lastChild, cell);
        tile.hidden = false;
        tile.dataset.cell = cell;
        tile.dataset.slides = staying[index] === tile;
        tile.style.transform = `translateX(${100 * place + (place < 0 ? -12 : 12)}%)`;
      }
      for (const tile of spare) tile.hidden = true;
      const cells = cases.map(({ cell }) => cell).join(", ");
      track.setAttribute("aria-label", `The images nearest the threshold, by score: ${cells}`);
    },
  };
}
