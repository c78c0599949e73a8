// One measure against another over all thresholds, with a point for the present one.
import { measure } from "./measures.js";
import { coarse, make, mark, put, share } from "./page.js";

const FINEST = 0.002;

export const prAndRoc = () => [
  curve("PR curve", "recall", "precision", true),
  curve("ROC curve", "false positive rate", "recall", false),
];

// `stepped` is for the PR curve, where a straight line between points would promise too much.
function curve(title, across, up, stepped) {
  const [line, guessing] = [make("path.line"), make("path.guessing")];
  const point = make("div.point");
  const ends = ["0", "1", "1"].map((text, place) => make(`span.end-${place}`, {}, text));
  const box = { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true };
  const plot = make("div.plot", { role: "img" }, make("svg", box, guessing, line), point, ...ends);
  const labels = [make("div.head.side", {}, up), plot, make("div"), make("div.head", {}, across)];
  const at = (counts) => [measure(across, counts), measure(up, counts)];
  return {
    element: make("div.curve", {}, make("div"), make("b", {}, title), ...labels),
    draw(ranking, colour) {
      let [lastX, lastY] = at(ranking.counts(0));
      guessing.setAttribute("d", stepped ? `M0 ${1 - lastY}H1` : "M0 1L1 0");
      const steps = [`M${lastX} ${1 - lastY}`];
      for (let level = 1; level <= ranking.levels.length; level++) {
        const [x, y] = at(ranking.counts(level));
        const isLast = level === ranking.levels.length;
        if (!isLast && Math.abs(x - lastX) + Math.abs(y - lastY) < FINEST) continue;
        if (stepped) steps.push(isLast ? `H${coarse(x)}` : `H${coarse(x)}V${coarse(1 - y)}`);
        else steps.push(`L${coarse(x)} ${coarse(1 - y)}`);
        [lastX, lastY] = [x, y];
      }
      line.setAttribute("d", steps.join(""));
      line.style.stroke = colour;
    },
    show(counts) {
      const [x, y] = at(counts);
      point.toggleAttribute("hidden", Number.isNaN(y));
      put(point, x, y || 0);
      mark(plot, "aria-label", `${title}, at ${across} ${share(x)} and ${up} ${share(y)}`);
    },
  };
}
