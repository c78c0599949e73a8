// The case files' page: which case is open, its brief and table, the reveal, and the record.
import { answerForm } from "./case_form.js";
import { workbench } from "./case_workbench.js";
import { address, button, make, verdict } from "./parts.js";
import * as progress from "./progress.js";
import { askPython } from "./python.js";

const [PARTS_I_AND_II, EVERY_LESSON] = [14, 99];
const handedIn = () => progress.entries("cases").map(([, entry]) => entry);

// The package has escaped all the text in it.
function fromPython({ html }) {
  const element = make("div");
  element.innerHTML = html;
  return element;
}

function table(label, heads, rows) {
  const row = (tag, cells) => make("tr", {}, ...cells.map((text) => make(tag, {}, text)));
  const body = make("tbody", {}, ...rows.map((cells) => row("td", cells)));
  const whole = make("table", { class: "dataframe" }, make("thead", {}, row("th", heads)), body);
  return make("div.output", { tabindex: 0, role: "region", "aria-label": label }, whole);
}

// The case that the address names, or else the one last worked on, or else the next.
function firstCase() {
  const asked = new URLSearchParams(location.search);
  const number = (text) => (/^-?\d{1,15}$/.test(text) ? Number(text) : text);
  if (asked.has("case")) {
    const upTo = number(asked.get("up_to") ?? EVERY_LESSON);
    return [number(asked.get("case")), upTo, asked.has("hard")];
  }
  const [name] = progress.entries("drafts").at(-1) ?? [];
  const [seed, upTo, hard] = name?.split(" ") ?? [null, PARTS_I_AND_II];
  return [seed && number(seed), number(upTo), hard === "true"];
}

export function casesPage(element, course) {
  const seed = make("input", {
    type: "number",
    step: 1,
    min: -1e14,
    max: 1e14,
    placeholder: "any",
  });
  const upTo = make(
    "select",
    {},
    make("option", { value: PARTS_I_AND_II }, "01 to 14"),
    make("option", { value: EVERY_LESSON }, "All"),
  );
  const hard = make("input", { type: "checkbox" });
  const [desk, record] = [make("div"), make("div.record")];
  const chosen = () => [seed.value ? Number(seed.value) : null, Number(upTo.value), hard.checked];
  function onsubmit(event) {
    event.preventDefault();
    open(chosen());
  }
  element.replaceChildren(
    make(
      "form.buttons",
      { onsubmit },
      make("label", {}, "Lessons", upTo),
      make("label", {}, "Case number", seed),
      make("button", {}, "Open"),
      make("label", {}, hard, "Hard: two flaws"),
    ),
    desk,
    make("h2", {}, "Your record"),
    record,
  );

  let follow = () => {}; // brings the open case up to what is saved, which another tab may change
  let shown;
  async function showRecord() {
    if (shown === handedIn().length) return;
    shown = handedIn().length;
    const reply = await askPython("case_record", handedIn());
    if (reply.html) record.replaceChildren(fromPython(reply));
    else shown = undefined;
  }

  async function open(named) {
    follow = () => {};
    desk.replaceChildren(make("p", { role: "status" }, "Opening the case…"));
    const file = await askPython("case_open", named, handedIn());
    if (!file.key) {
      const again = file.status !== "error" ? [button("Try again", () => open(named))] : [];
      return desk.replaceChildren(...verdict(file), make("p.buttons", {}, ...again));
    }
    const [number, last, isHard] = file.key;
    seed.value = "";
    upTo.value = last > PARTS_I_AND_II ? EVERY_LESSON : PARTS_I_AND_II;
    hard.checked = isHard;
    history.replaceState(null, "", `?case=${number}&up_to=${last}${isHard ? "&hard" : ""}`);
    follow = layOut(file);
    follow();
    showRecord();
  }

  function layOut(file) {
    const name = file.key.join(" ");
    const draft = () => progress.entry("drafts", name) ?? { code: file.starter, form: [] };
    const save = (change) => progress.record("drafts", name, { ...draft(), ...change });
    const bench = workbench(file.key, draft().code, (code) => save({ code }));
    const form = answerForm(file, (values) => save({ form: values }), handIn);
    const reveal = make("div.reveal", { tabindex: -1 });
    let revealed;

    async function handIn(...answer) {
      const reply = await askPython("case_hand_in", file.key, ...answer);
      if (!reply.entry) return reply;
      if (!progress.entry("cases", name)) progress.record("cases", name, reply.entry);
      await showReveal();
      reveal.focus({ preventScroll: true });
      reveal.scrollIntoView();
    }
    function showReveal() {
      const { saving, advice, named } = progress.entry("cases", name);
      revealed ??= askPython("case_hand_in", file.key, saving, advice, named).then((reply) => {
        const next = button(
          "Next case",
          () => {
            element.scrollIntoView();
            open([null, ...chosen().slice(1)]);
          },
          "button.go",
        );
        const body = reply.html ? [withLinks(fromPython(reply))] : verdict(reply);
        reveal.replaceChildren(make("h2", {}, "The truth"), ...body, make("p.buttons", {}, next));
      });
      return revealed;
    }

    const columns = file.summary.map(([column]) => column);
    desk.replaceChildren(
      fromPython(file),
      make("h2", {}, "The table"),
      table("Its columns", ["Column", "Lowest", "Highest", "Mean", "Distinct"], file.summary),
      make("details", {}, make("summary", {}, "Its first rows"), table("Rows", columns, file.rows)),
      make("h2", {}, "Look into it"),
      bench.element,
      make("h2", {}, "Hand in"),
      form.element,
      reveal,
    );
    return () => {
      const first = progress.entry("cases", name);
      bench.follow(draft().code);
      form.follow(first ? [...first.saving, first.advice, ...first.named] : draft().form, first);
      if (first) showReveal();
    };
  }

  function withLinks(reveal) {
    for (const each of reveal.querySelectorAll("[data-lesson]")) {
      const { page } = course.find(({ page }) => page.startsWith(each.dataset.lesson));
      const anchor = each.dataset.section.toLowerCase().replace(/[^a-z0-9]+/g, "-");
      const href = address(`${page}.html#${anchor}`);
      each.replaceChildren(make("a", { href }, each.textContent));
    }
    return reveal;
  }

  progress.watch(() => {
    follow();
    if (shown !== undefined) showRecord();
  });
  open(firstCase());
}
