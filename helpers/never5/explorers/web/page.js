// Building blocks of a page. Text always goes in as text, never as markup.

const SVG_TAGS = new Set(["svg", "path"]);
// Weights can make a count a fraction, which gets three digits.
const WHOLE = new Intl.NumberFormat("en-GB", {
  maximumFractionDigits: 0,
  maximumSignificantDigits: 3,
  roundingPriority: "morePrecision",
});

export const whole = (count) => WHOLE.format(count);
export const share = (value) => (Number.isNaN(value) ? "undefined" : value.toFixed(3));
export const percent = (value) => `${100 * value}%`;
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// A long name loses its middle, since two of them often start alike.
export function shortened(name) {
  const letters = [...name];
  return letters.length > 20 ? [...letters.slice(0, 10), "…", ...letters.slice(-9)].join("") : name;
}

// make("div.a.b", {title: "t", onclick: f}, ...children)
export function make(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.classList.add(...classes.map((name) => `n5-${name}`));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

// Changing a text node costs the browser far less than replacing it.
export function write(element, text) {
  if (!element.firstChild) element.append(text);
  else if (element.firstChild.data !== text) element.firstChild.data = text;
}

// The browser would restyle an element even for the value that it has already.
export function mark(element, name, value) {
  if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

// Moves an element to shares of its container's width and height, which needs no new layout.
export function put(element, across, up = 0) {
  element.style.transform = `translate(${100 * across}cqw, ${-100 * up}cqh)`;
}

// Finer than a pixel, and far quicker to write into a path and to read back.
export const coarse = (value) => Math.round(value * 1e4) / 1e4;

export function mount(parent, label, ...children) {
  const root = make("div", { class: "n5", role: "group", "aria-label": label }, ...children);
  // JupyterLab would take arrows, digits and letters as commands. Leave it those that run or save,
  // but not Enter in a box: running the cell would throw away what was typed.
  root.addEventListener("keydown", (event) => {
    const isEnter = event.key === "Enter";
    const isEntry = isEnter && event.target.matches("input:not([type=range])");
    const isCommand =
      (isEnter && event.shiftKey) || event.ctrlKey || event.metaKey || event.key === "Escape";
    if (isEntry || !isCommand) event.stopPropagation();
  });
  shareKeysWithSlides(root);
  parent.append(root);
}

// On a slide, an explorer keeps the arrows, and gives up the keys that a presenter's remote sends.
function shareKeysWithSlides(root) {
  const onSlide = () => root.closest(".reveal") !== null;
  // Unlike JupyterLab, RISE runs its shortcuts before a key gets here.
  root.addEventListener("focusin", ({ target }) => {
    target.toggleAttribute("data-lm-suppress-shortcuts", onSlide());
  });
  const turnPage = (event) => {
    if (!onSlide() || ![" ", "PageDown", "PageUp"].includes(event.key)) return;
    event.stopPropagation();
    event.preventDefault();
    event.target.blur();
    document.body.dispatchEvent(new KeyboardEvent("keydown", event));
  };
  root.addEventListener("keydown", turnPage, { capture: true });
}

// Calls `update` now and whenever one of the model's `names` changes. Returns the way to stop.
export function follow(model, names, update) {
  for (const name of names) model.on(`change:${name}`, update);
  update();
  return () => {
    for (const name of names) model.off(`change:${name}`, update);
  };
}

const saveTimers = new WeakMap();

// Python hears of a first change at once, and of a run of them when they pause. A message at each
// step would take longer than the drawing.
export function save(model, name, value) {
  model.set(name, value);
  if (!saveTimers.has(model)) model.save_changes();
  clearTimeout(saveTimers.get(model));
  const finish = () => {
    saveTimers.delete(model);
    model.save_changes();
  };
  saveTimers.set(model, setTimeout(finish, 120));
}

// Buttons of which one is pressed. `options` is a list of [value, caption].
export function choice(label, options, onChoose) {
  const buttons = options.map(([value, caption]) =>
    make("button", { type: "button", onclick: () => onChoose(value) }, caption),
  );
  return {
    element: make(
      "div.row",
      { role: "group", "aria-label": label },
      make("span", {}, label),
      ...buttons,
    ),
    show(chosen) {
      for (const [place, [value]] of options.entries()) {
        mark(buttons[place], "aria-pressed", value === chosen);
      }
    },
  };
}

// Four boxes in scikit-learn's layout, with both axes labelled.
export function twoByTwo(classes, boxes) {
  const heads = (selector, word) =>
    classes.map((name) => make(selector, { title: name }, `${word} ${shortened(name)}`));
  const [left, right] = heads("div.head", "called");
  const [top, bottom] = heads("div.head.side", "really");
  const cells = [make("div"), left, right, top, boxes.TN, boxes.FP, bottom, boxes.FN, boxes.TP];
  return make("div.two-by-two", { role: "group", "aria-label": "Confusion matrix" }, ...cells);
}

// A named value from 0 to 1, with a bar and a line of working.
export function meter(name, tag = "div", attributes = {}) {
  const [value, working, bar] = [make("b.value"), make("span.working"), make("span.fill")];
  bar.style.background = `var(--${name.replaceAll(" ", "-")}-shade, var(--muted))`;
  const parts = [make("span", {}, name), working, value, make("span.track", {}, bar)];
  return {
    element: make(`${tag}.meter`, { "data-measure": name, ...attributes }, ...parts),
    show(amount, text = "") {
      write(value, share(amount));
      write(working, text);
      bar.style.scale = `${amount || 0} 1`;
    },
  };
}

// Reads a summary to a screen reader, once the changes pause.
export function announcer() {
  const element = make("div.unseen", { role: "status" });
  let timer;
  return {
    element,
    say(text) {
      clearTimeout(timer);
      timer = setTimeout(() => element.replaceChildren(text), 400);
    },
  };
}
