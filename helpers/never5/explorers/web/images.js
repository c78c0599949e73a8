// The images that Python's `pack_images` sends: 28 by 28, two bits a pixel, deflated.
import { make, write } from "./page.js";

const SIDE = 28;
const SHADES = [0xffffffff, 0xffaaaaaa, 0xff555555, 0xff000000];
const BYTES = (SIDE * SIDE) / 4;

// Returns a function that paints the image with a given number on a canvas.
export async function unpackImages(deflated) {
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const picture = new ImageData(SIDE, SIDE);
  const pixels = new Uint32Array(picture.data.buffer);
  return (canvas, row) => {
    if (canvas.dataset.row === String(row)) return;
    for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
      const ink = (packed[row * BYTES + (pixel >> 2)] >> (2 * (pixel & 3))) & 3;
      pixels[pixel] = SHADES[ink];
    }
    canvas.getContext("2d", { willReadFrequently: true }).putImageData(picture, 0, 0);
    canvas.dataset.row = row;
  };
}

export const blankImage = () => make("canvas", { width: SIDE, height: SIDE });

export function gallery(paint, size) {
  const canvases = Array.from({ length: size }, blankImage);
  const caption = make("div.caption");
  const images = make("div.images", { role: "img" }, ...canvases);
  return {
    element: make("div.gallery", {}, caption, images),
    show(rows, text) {
      write(caption, text);
      images.setAttribute("aria-label", `Images. ${text}`);
      for (const [place, canvas] of canvases.entries()) {
        canvas.style.visibility = place < rows.length ? "" : "hidden";
        if (place < rows.length) paint(canvas, rows[place]);
      }
    },
  };
}
