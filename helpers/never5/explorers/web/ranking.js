// One model's cases in order of score, as Python's `Ranking` sends them.

// Copied, because a typed array must start on a boundary that a message's buffer need not keep.
export const typed = (Type, view) =>
  new Type(view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength));

// The first index below `length` at which `isPast` holds, or `length` if there is none.
function bisect(length, isPast) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export class Ranking {
  constructor(packed, target) {
    this.levels = typed(Float64Array, packed.levels);
    this.below = [packed.negativesBelow, packed.positivesBelow].map((view) =>
      typed(packed.isWeighted ? Float64Array : Uint32Array, view),
    );
    this.totals = this.below.map((counts) => counts.at(-1));
    this.order = typed(Uint32Array, packed.order);
    this.target = target;
    this.rowsByClass = [0, 1].map((truth) => this.order.filter((row) => target[row] === truth));
  }

  // How many distinct scores lie below the threshold. One equal to it is an alarm.
  levelAt(threshold) {
    return bisect(this.levels.length, (level) => this.levels[level] >= threshold);
  }

  counts(level) {
    const [TN, FN] = this.below.map((counts) => counts[level]);
    return { TN, FP: this.totals[0] - TN, FN, TP: this.totals[1] - FN };
  }

  quantile(truth, fraction) {
    const wanted = fraction * this.totals[truth];
    return this.levels[
      bisect(this.levels.length, (level) => this.below[truth][level + 1] >= wanted)
    ];
  }

  // The cases nearest the threshold. Places count from it: -1 is just below, and 0 just above.
  nearest(level, eachSide) {
    const cut = this.below[0][level] + this.below[1][level];
    const first = Math.max(0, cut - eachSide);
    return Array.from(this.order.subarray(first, cut + eachSide), (row, index) => {
      const place = first + index - cut;
      const cell = [
        ["TN", "FP"],
        ["FN", "TP"],
      ][this.target[row]][place < 0 ? 0 : 1];
      return { row, place, cell };
    });
  }

  // Up to `size` cases of one cell, evenly spread from its lowest score to its highest.
  sample(level, cell, size) {
    const truth = cell === "FN" || cell === "TP" ? 1 : 0;
    const [all, cut] = [this.rowsByClass[truth], this.below[truth][level]];
    const rows = cell.endsWith("N") ? all.subarray(0, cut) : all.subarray(cut);
    const length = Math.min(size, rows.length);
    return Array.from(
      { length },
      (_, place) => rows[Math.floor(((place + 0.5) * rows.length) / length)],
    );
  }
}
