// What makes any page easier to read: its menus, wide things, addresses and printing.
import { address, all } from "./parts.js";

const THIS_SITE = "https://THIS-SITE/";

export function easeReading() {
  // Whatever scrolls sideways says so, and the keyboard can reach it.
  const scrolling = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      const isWide = target.scrollWidth > target.clientWidth + 1;
      target.classList.toggle("n5-too-wide", isWide);
      if (isWide) target.tabIndex = 0;
    }
  });
  const wide = "article :is(pre, .table-wrapper, .n5-figure, .n5-output, .katex-display)";
  for (const each of all(wide)) scrolling.observe(each);

  // The theme opens its menus on a narrow screen by labels, which the keyboard would pass over.
  for (const label of all(".mobile-header label")) {
    Object.assign(label, { tabIndex: 0, role: "button", ariaLabel: label.control.ariaLabel });
    label.addEventListener("keydown", ({ key }) => ["Enter", " "].includes(key) && label.click());
  }
  // It leaves them open after a jump within the page.
  for (const link of all(":is(.toc-drawer, .sidebar-drawer) a")) {
    link.addEventListener("click", () => {
      for (const toggle of all(".sidebar-toggle")) toggle.checked = false;
    });
  }

  // Sphinx makes the contents' captions headings, but gives them no level.
  for (const caption of all(".caption[role=heading]")) caption.ariaLevel = 2;
  // It would try to draw a box round a search's words in an icon's title, and throw.
  for (const each of all("svg :is(title, desc, style)")) each.classList.add("nohighlight");

  // Only the browser knows where the site is served.
  for (const each of all("article pre").filter((pre) => pre.textContent.includes(THIS_SITE))) {
    each.textContent = each.textContent.replaceAll(THIS_SITE, address("").href);
  }

  addEventListener("beforeprint", () => {
    for (const each of all("article details:not([open], .n5-code, .n5-solution, .n5-skipped)")) {
      each.open = true;
      addEventListener("afterprint", () => each.removeAttribute("open"), { once: true });
    }
  });
}
