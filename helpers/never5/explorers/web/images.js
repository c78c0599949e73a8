// The images that Python's `pack_images` sends: 28 by 28, two bits a pixel, deflated.
import { make, mark, write } from "./page.js";

const SIDE = 28;
const PITCH = SIDE + 2;
const SHADES = [0xffffffff, 0xffaaaaaa, 0xff555555, 0xff000000];
const BYTES = (SIDE * SIDE) / 4;
const IN_A_RUN = 5; // as in the columns of .n5-images

// Images share a canvas, since each canvas is a layer that the browser pays for at every step.
export const blankImages = (count) => make("canvas", { width: count * PITCH, height: SIDE });

// Returns a function that paints the images with given numbers side by side. `undefined` is a gap.
export async function unpackImages(deflated) {
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  return (canvas, rows) => {
    if (canvas.dataset.rows === String(rows)) return;
    const { width } = canvas;
    const picture = new ImageData(width, SIDE);
    const pixels = new Uint32Array(picture.data.buffer);
    for (const [place, row] of rows.entries()) {
      if (row === undefined) continue;
      for (let y = 0, pixel = 0; y < SIDE; y++) {
        for (let x = 0; x < SIDE; x++, pixel++) {
          const ink = (packed[row * BYTES + (pixel >> 2)] >> (2 * (pixel & 3))) & 3;
          pixels[y * width + place * PITCH + 1 + x] = SHADES[ink];
        }
      }
    }
    canvas.getContext("2d", { willReadFrequently: true }).putImageData(picture, 0, 0);
    canvas.dataset.rows = rows;
  };
}

export function gallery(paint, size) {
  const canvases = Array.from({ length: Math.ceil(size / IN_A_RUN) }, () => blankImages(IN_A_RUN));
  const caption = make("div.caption");
  const images = make("div.images", { role: "img" }, ...canvases);
  return {
    element: make("div.gallery", {}, caption, images),
    show(rows, text) {
      write(caption, text);
      mark(images, "aria-label", `Images. ${text}`);
      for (const [run, canvas] of canvases.entries()) {
        paint(canvas, rows.slice(run * IN_A_RUN, (run + 1) * IN_A_RUN));
      }
    },
  };
}
