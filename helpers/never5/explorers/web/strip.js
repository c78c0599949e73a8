// The images nearest the threshold, which slide across it as it moves.
import { blankImages } from "./images.js";
import { make, mark, percent, write } from "./page.js";

export const EACH_SIDE = 7;

export function strip(classes, paint) {
  const halves = [-EACH_SIDE, 0].map((first) => {
    const canvas = blankImages(EACH_SIDE);
    const bands = Array.from({ length: EACH_SIDE }, () => make("div.band"));
    return { first, canvas, bands, element: make("div.half", {}, canvas, ...bands) };
  });
  const track = make("div.strip", { role: "img" }, ...halves.map((half) => half.element));
  const sides = [`← called ${classes[0]}`, `called ${classes[1]} →`];
  const heading = make("div.sides", {}, ...sides.map((text) => make("span", {}, text)));
  const prefersStill = matchMedia("(prefers-reduced-motion)");
  let before = [];
  return {
    element: make("div.nearest", {}, heading, track),
    show(cases) {
      const was = before.find(({ row }) => cases.some((each) => each.row === row));
      const shift = was ? was.place - cases.find(({ row }) => row === was.row).place : 0;
      before = cases;
      for (const { first, canvas, bands, element } of halves) {
        const own = bands.map((_, index) => cases.find(({ place }) => place === first + index));
        paint(
          canvas,
          own.map((each) => each?.row),
        );
        for (const [index, band] of bands.entries()) {
          write(band, own[index]?.cell ?? "");
          mark(band, "data-cell", own[index]?.cell ?? "");
        }
        if (shift && Math.abs(shift) < EACH_SIDE && !prefersStill.matches) {
          const translate = [percent(shift / EACH_SIDE), "0"];
          element.animate({ translate }, { duration: 250, easing: "ease" });
        }
      }
      const cells = cases.map(({ cell }) => cell).join(", ");
      mark(track, "aria-label", `The images nearest the threshold, by score: ${cells}`);
    },
  };
}
