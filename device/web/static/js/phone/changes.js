// Whether the view differs from the last picture that was sent.
//
// It is compared in cells, of which even a small die covers several. Averaging takes out noise.

const CELLS = 4800;
const CELL_SIDE = 4;
const LEAST_CELLS = 2;
// In levels of 255. A noisy camera needs more, but a change of lamp must never pass for noise.
const LEAST_CHANGE = 7;
const MOST_CHANGE = 18;
const CHANGE_OVER_NOISE = 5;
// Share of an edge's height that is forgiven on it, as every table trembles a little.
const EDGE_SLACK = 0.1;

const canvas = document.createElement("canvas");
const pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true });

// The mean red, green and blue of each cell.
export function cellsOf(video) {
  const across = Math.round(Math.sqrt((CELLS * video.videoWidth) / video.videoHeight));
  const down = Math.round(CELLS / across);
  const [width, height] = [across * CELL_SIDE, down * CELL_SIDE];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.drawImage(video, 0, 0, width, height);
  const { data } = pen.getImageData(0, 0, width, height);
  const means = new Float32Array(3 * across * down);
  for (let y = 0, pixel = 0; y < height; y++) {
    const row = Math.floor(y / CELL_SIDE) * across;
    for (let x = 0; x < width; x++, pixel += 4) {
      const cell = 3 * (row + Math.floor(x / CELL_SIDE));
      for (let colour = 0; colour < 3; colour++) means[cell + colour] += data[pixel + colour] / CELL_SIDE ** 2;
    }
  }
  return { across, means };
}

export function differs({ across, means: now }, { means: then }) {
  const changes = new Float32Array(now.length / 3);
  for (let at = 0; at < now.length; at++) {
    const cell = Math.floor(at / 3);
    changes[cell] = Math.max(changes[cell], Math.abs(now[at] - then[at]));
  }
  const noise = changes.slice().sort()[changes.length >> 1];
  const least = Math.min(MOST_CHANGE, Math.max(LEAST_CHANGE, CHANGE_OVER_NOISE * noise));
  const green = (cell, otherwise) => then[3 * cell + 1] ?? otherwise;
  const edge = (cell, own = green(cell)) => Math.max(...[-1, 1, -across, across].map((step) => Math.abs(green(cell + step, own) - own)));
  return changes.filter((change, cell) => change > least && change > least + EDGE_SLACK * edge(cell)).length >= LEAST_CELLS;
}
