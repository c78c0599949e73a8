// An explorer with no kernel: its state comes from files, and a plain object stands in for Python.
import CostExplorer from "../../../helpers/never5/explorers/web/costs.js";
import FourCounts from "../../../helpers/never5/explorers/web/four_counts.js";
import GroupExplorer from "../../../helpers/never5/explorers/web/groups.js";
import MatrixExplorer from "../../../helpers/never5/explorers/web/matrix.js";
import ThresholdExplorer from "../../../helpers/never5/explorers/web/threshold.js";
import { fetched, keepingPlace, make } from "./parts.js";

const EXPLORERS = { CostExplorer, FourCounts, GroupExplorer, MatrixExplorer, ThresholdExplorer };

async function loaded(path) {
  const fetches = [];
  const described = JSON.parse(await (await fetched(path)).text(), function (key, value) {
    if (value?.file) {
      const fill = async () => {
        this[key] = new DataView(await (await fetched(value.file)).arrayBuffer());
      };
      fetches.push(fill());
    }
    return value;
  });
  await Promise.all(fetches);
  return described;
}

export async function bringToLife(element) {
  const { kind, state } = await loaded(element.dataset.state);
  const changes = new EventTarget();
  const model = {
    get: (name) => state[name],
    set(name, value) {
      state[name] = value;
      changes.dispatchEvent(new Event(`change:${name}`));
    },
    on: (event, listener) => changes.addEventListener(event, listener),
    save_changes() {},
  };
  const el = make("div");
  await EXPLORERS[kind].render({ model, el });
  keepingPlace(element, () => element.replaceChildren(el));
}
