// Run by Node while building. Each line in is "0 TEX", or "1 TEX" for a block. Each line out is HTML.
import { createInterface } from "node:readline";
import katex from "katex";

for await (const line of createInterface({ input: process.stdin })) {
  const markup = katex.renderToString(line.slice(2), { displayMode: line[0] === "1" });
  console.log(markup.replaceAll("\n", " "));
}
