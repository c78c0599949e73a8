// The form on which a case is handed in.
import { make, verdict } from "./parts.js";

const NO_FLAW = "none";

// `onHandIn` resolves to a failure, or to nothing if the answer was taken.
export function answerForm({ key: [, , isHard], advice, flaws }, onChange, onHandIn) {
  const amount = () => make("input", { type: "number", step: "any", required: "" });
  const choice = (options, needed = { required: "" }) =>
    make("select", needed, ...["", ...options].map((text) => make("option", {}, text)));
  const fields = {
    "From £": amount(),
    "To £": amount(),
    Advice: choice(advice),
    Flaw: choice(flaws),
    ...(isHard && {
      "Second flaw": choice(
        flaws.filter((name) => name !== NO_FLAW),
        {},
      ),
    }),
  };
  const labels = Object.entries(fields).map(([text, field]) => make("label", {}, text, field));
  const values = () => Object.values(fields).map((field) => field.value);
  const reply = make("div", { role: "status" });

  async function onsubmit(event) {
    event.preventDefault();
    const [low, high, advised, ...named] = values();
    const failure = await onHandIn([Number(low), Number(high)], advised, named.filter(Boolean));
    reply.replaceChildren(...(failure ? verdict(failure, "Not handed in") : []));
  }
  const all = make(
    "fieldset",
    {},
    make("legend", {}, "Your 95% interval for the saving on 1,000 cases. A loss is negative."),
    make("div.buttons", {}, ...labels.slice(0, 2)),
    make("div.buttons", {}, ...labels.slice(2)),
    make("div.buttons", {}, make("button.go", {}, "Hand in"), "Only the first hand-in counts."),
  );
  return {
    element: make("form.question", { onsubmit, oninput: () => onChange(values()) }, all, reply),
    follow(saved, isClosed) {
      for (const [place, field] of Object.values(fields).entries()) {
        const value = String(saved[place] ?? "");
        if (field.value !== value) field.value = value; // or a half-typed "-" would be wiped
      }
      all.disabled = Boolean(isClosed);
    },
  };
}
