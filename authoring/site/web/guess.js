// A Predict: the answer stays out of sight until the learner has guessed, or skipped.
import { button, make } from "./parts.js";
import { begin, entry, record, watch } from "./progress.js";

export function askForGuess(element, page) {
  const name = element.dataset.predict;
  const answers = [...document.querySelectorAll(`.n5-answer[data-predict="${name}"]`)];
  const typed = make("input", {
    "aria-label": "Your guess",
    placeholder: "Your guess",
    required: "",
  });
  const beside = make("p.guessed", { tabindex: -1 });
  const cue = make("p.locked", {}, "The answer opens here once you guess or skip.");
  answers[0].prepend(beside);

  function show() {
    const { text } = entry("guesses", name);
    const said = () => (text ? [make("b", {}, "You guessed: "), text] : ["You skipped this one."]);
    beside.replaceChildren(...said());
    cue.remove();
    // Where the answer comes at once, the guess need not be shown twice. Nor need a skip.
    const isFar = element.nextElementSibling !== answers[0];
    if (isFar && !text) beside.remove();
    element.replaceChildren(...(isFar ? [make("p.guessed", { tabindex: -1 }, ...said())] : []));
    for (const answer of answers) answer.classList.add("n5-open");
  }
  function guess(text) {
    record("guesses", name, { text });
    begin(page);
    (element.firstChild ?? beside).focus({ preventScroll: true });
  }
  function onsubmit(event) {
    event.preventDefault();
    guess(typed.value.trim());
  }

  const choices = JSON.parse(element.dataset.choices).map((each) =>
    button(each, () => guess(each)),
  );
  const skip = button("Skip", () => guess(""));
  element.append(
    make("form.buttons", { onsubmit }, ...choices, typed, make("button.go", {}, "Guess"), skip),
  );
  answers[0].before(cue);
  watch(() => cue.isConnected && entry("guesses", name) && show());
}
