// Finds the edges in a greyscale image, given as hex, and reports its exposure and sharpness.
const { width, height, hex } = input;

const pixels = new Uint8Array(width * height);
for (let i = 0; i < pixels.length; i++) pixels[i] = parseInt(hex.substr(i * 2, 2), 16);

function convolve(source, kernel) {
  const result = new Float32Array(source.length);
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1; x < width - 1; x++) {
      let sum = 0;
      for (let ky = -1; ky <= 1; ky++) {
        for (let kx = -1; kx <= 1; kx++) sum += source[(y + ky) * width + x + kx] * kernel[(ky + 1) * 3 + kx + 1];
      }
      result[y * width + x] = sum;
    }
  }
  return result;
}

const horizontal = convolve(pixels, Int8Array.of(-1, 0, 1, -2, 0, 2, -1, 0, 1));
const vertical = convolve(pixels, Int8Array.of(-1, -2, -1, 0, 0, 0, 1, 2, 1));
const edges = Uint8ClampedArray.from(horizontal, (gx, i) => Math.sqrt(gx * gx + vertical[i] * vertical[i]));

const histogram = new Uint32Array(16);
for (const pixel of pixels) histogram[pixel >> 4]++;

return {
  histogram: Array.from(histogram),
  brightness: Math.round(pixels.reduce((sum, pixel) => sum + pixel, 0) / pixels.length),
  edgePixels: edges.filter(strength => strength > 128).length,
  secondRow: [...edges.subarray(width, 2 * width)].map(byte => byte.toString(16).padStart(2, '0')).join(''),
};
