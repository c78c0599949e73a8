// The axis along which a threshold is dragged, and how a score is written and read.
import { clamp, make, percent } from "./page.js";

export const BARS = 51;
const STEPS = 100;
const LONG = new Intl.NumberFormat("en-GB", { maximumSignificantDigits: 17 });

const to = (digits, value) => Number(value.toPrecision(digits));
const nearestPower = (value) =>
  Math.sign(value) * Number(`1e${Math.round(Math.log10(Math.abs(value) || 1))}`);
const rounded = (value, step) => to(15, Math.round(value / step) * step);

function written(value) {
  const size = Math.abs(value);
  const isExtreme = Number.isFinite(value) && size > 0 && (size < 1e-5 || size >= 1e12);
  return (isExtreme ? value.toExponential() : LONG.format(value + 0)).replaceAll("-", "−");
}

export const scoreText = (score) => written(score < 1 && to(6, score) === 1 ? score : to(6, score));

// As few digits as still raise the same alarms.
export function thresholdText(threshold, ranking) {
  const level = ranking.levelAt(threshold);
  for (let digits = 6; digits < 16 && Number.isFinite(threshold); digits++) {
    const near = to(digits, threshold);
    const lastPlace = 10 ** (Math.floor(Math.log10(Math.abs(near))) + 1 - digits);
    const same = [near, to(digits, near - lastPlace)].find((v) => ranking.levelAt(v) === level);
    if (same !== undefined) return written(same);
  }
  return written(threshold);
}

// A number as the lessons write it, such as "−10,000". NaN if it is none, or its comma is unclear.
export function readScore(text) {
  const plain = text.trim().replaceAll(/[−–]/g, "-").replace("∞", "Infinity");
  const isGrouped = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(plain);
  return plain ? Number(isGrouped ? plain.replaceAll(",", "") : plain) : Number.NaN;
}

const EVEN = { name: "Score", out: (score) => score, back: (value) => value };

// A scale that spreads out scores which crowd near 0, or near 0 and 1.
function stretched(rankings, lowest, highest) {
  const least = (values) => Math.min(...values.filter((value) => value > 0));
  const around = (each, score) => {
    const level = each.levelAt(score);
    return [...each.levels.subarray(Math.max(0, level - 1), level + 2)];
  };
  const nearestTo = (score) =>
    least(rankings.flatMap((each) => around(each, score).map((near) => Math.abs(near - score))));
  const floor = nearestTo(0);
  if (lowest >= 0 && highest <= 1) {
    const ceiling = 1 - nearestTo(1);
    return {
      name: "Score, on a scale that stretches both ends",
      out(score) {
        const inside = clamp(score, floor, Math.max(ceiling, highest < 1 ? highest : 0));
        return Math.log(inside / (1 - inside));
      },
      back: (value) => 1 / (1 + Math.exp(-value)),
      tidy(round, score) {
        const fromTheEnd = Math.min(0.5, round(Math.min(score, 1 - score)));
        return score < 0.5 ? fromTheEnd : to(15, 1 - fromTheEnd);
      },
    };
  }
  const quartiles = rankings.flatMap((each) => [each.quantile(0, 0.25), each.quantile(0, 0.75)]);
  const unit = Math.min(least(quartiles.map(Math.abs)), Math.max(highest, -lowest)) / 10;
  return {
    name: "Score, on a scale that stretches the small ones",
    out: (score) => Math.asinh(score / unit),
    back: (value) => unit * Math.sinh(value),
    tidy: (round, score) => round(score),
  };
}

// The range to draw. A long, thin tail is folded into the end bar, or it would take all the room.
function axisOn(scale, rankings, lowest, highest) {
  const quantiles = (fraction) =>
    rankings.flatMap((each) => [0, 1].map((truth) => scale.out(each.quantile(truth, fraction))));
  let [low, high] = [Math.min(...quantiles(0.005)), Math.max(...quantiles(0.995))];
  const [first, last] = [lowest, highest].map(scale.out);
  if (high === low || last - first < 1.2 * (high - low)) [low, high] = [first, last];
  const bar = (high - low || Math.abs(low) || 1) / (BARS - 1);
  const span = bar * BARS;
  const unit = 10 ** Math.floor(Math.log10(span / 300));
  const exactly = (place) => scale.back(low + place * span);
  const aboveAll = highest + Math.max(exactly(1) - scale.back(high), Math.abs(highest) * 1e-9);
  return {
    name: scale.name,
    aboveAll,
    exactly,
    placeOf: (score) => (score >= aboveAll ? 1 : clamp((scale.out(score) - low) / span, 0, 1)),
    scoreAt(place) {
      if (place <= 0) return lowest;
      if (place >= 1) return aboveAll;
      return scale.tidy?.((value) => to(3, value), exactly(place)) ?? rounded(exactly(place), unit);
    },
    marks() {
      const six = Array.from({ length: 6 }, (_, index) => index);
      if (scale.tidy) {
        const [powers, digits] = [nearestPower, (value) => to(1, value)].map((round) =>
          [...new Set(six.map((n) => scale.tidy(round, exactly((n + 0.5) / 6))))].filter(
            (score) => score > exactly(0) && score < exactly(1),
          ),
        );
        return powers.length >= 4 ? powers : digits;
      }
      const power = 10 ** Math.floor(Math.log10(span / 6));
      const step = power * [1, 2, 5, 10].find((factor) => factor * power >= span / 6);
      const scores = [...six, 6].map((index) =>
        rounded((Math.ceil(low / step) + index) * step, step),
      );
      return scores.filter((score) => score <= low + span);
    },
  };
}

// The largest share of a class that one small step along the axis goes past.
function crowding(axis, rankings) {
  const shares = rankings.flatMap((ranking) => {
    const levels = Array.from({ length: STEPS + 1 }, (_, step) =>
      ranking.levelAt(axis.scoreAt(step / STEPS)),
    );
    return ranking.below.flatMap((below, truth) =>
      levels.slice(1).map((level, step) => {
        // Tied scores go past together on any scale, and a few cases are no crowd.
        const isCrowd = level - levels[step] > 20;
        return isCrowd ? (below[level] - below[levels[step]]) / ranking.totals[truth] : 0;
      }),
    );
  });
  return Math.max(...shares);
}

export function axisOf(...rankings) {
  const lowest = Math.min(...rankings.map((each) => each.levels[0]));
  const highest = Math.max(...rankings.map((each) => each.levels.at(-1)));
  const even = axisOn(EVEN, rankings, lowest, highest);
  const crowd = crowding(even, rankings);
  if (crowd < 0.3) return even;
  const other = axisOn(stretched(rankings, lowest, highest), rankings, lowest, highest);
  return crowding(other, rankings) < crowd ? other : even;
}

export const ticks = (axis) =>
  axis
    .marks()
    .map((score) =>
      make("span", { style: `left: ${percent(axis.placeOf(score))}` }, scoreText(score)),
    );
