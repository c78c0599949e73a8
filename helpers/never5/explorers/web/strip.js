// The images nearest the threshold, which slide across it as it moves.
import { blankImage } from "./images.js";
import { make } from "./page.js";

export const EACH_SIDE = 7;

export function strip(classes, paint) {
  const tiles = new Map();
  const spare = [];
  const track = make("div.strip", { role: "img" });
  const sides = [`← called ${classes[0]}`, `called ${classes[1]} →`];
  const heading = make("div.sides", {}, ...sides.map((text) => make("span", {}, text)));
  return {
    element: make("div.nearest", {}, heading, track),
    show(cases) {
      const rows = new Set(cases.map(({ row }) => row));
      for (const [row, tile] of tiles) {
        if (rows.has(row)) continue;
        tile.remove();
        spare.push(tile);
        tiles.delete(row);
      }
      for (const { row, place, cell } of cases) {
        if (!tiles.has(row)) {
          tiles.set(row, spare.pop() ?? make("div.tile", {}, blankImage(), make("div.band")));
          paint(tiles.get(row).firstChild, row);
          track.append(tiles.get(row));
        }
        const tile = tiles.get(row);
        tile.dataset.cell = cell;
        tile.lastChild.textContent = cell;
        tile.style.transform = `translateX(${100 * place + (place < 0 ? -12 : 12)}%)`;
      }
      const cells = cases.map(({ cell }) => cell).join(", ");
      track.setAttribute("aria-label", `The images nearest the threshold, by score: ${cells}`);
    },
  };
}
