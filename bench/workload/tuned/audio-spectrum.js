// Decodes 16-bit audio from base64 and gives the loudness and the strongest frequency of each frame.
const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const FRAME = 128;

function decodeBase64(text) {
  const lookup = new Uint8Array(128);
  [...ALPHABET].forEach((char, value) => { lookup[char.charCodeAt(0)] = value; });
  const clean = text.replace(/=+$/, '');
  const bytes = new Uint8Array((clean.length * 3) >> 2);
  for (let i = 0, bits = 0, held = 0, at = 0; i < clean.length; i++) {
    held = (held << 6) | lookup[clean.charCodeAt(i)];
    if ((bits += 6) >= 8) bytes[at++] = (held >>> (bits -= 8)) & 0xff;
  }
  return bytes;
}

const cosines = Float64Array.from({ length: FRAME }, (_, i) => Math.cos((2 * Math.PI * i) / FRAME));
const sines = Float64Array.from({ length: FRAME }, (_, i) => -Math.sin((2 * Math.PI * i) / FRAME));

function spectrum(frame) {
  const re = frame.map((sample, i) => sample * 0.5 * (1 - cosines[i]));
  const im = new Float64Array(FRAME);
  for (let i = 1, j = 0; i < FRAME; i++) {
    let bit = FRAME >> 1;
    for (; j & bit; bit >>= 1) j ^= bit;
    j ^= bit;
    if (i < j) [re[i], re[j]] = [re[j], re[i]];
  }
  for (let size = 2; size <= FRAME; size *= 2) {
    for (let start = 0; start < FRAME; start += size) {
      for (let k = 0; k < size / 2; k++) {
        const a = start + k, b = a + size / 2, turn = (k * FRAME) / size;
        const x = re[b] * cosines[turn] - im[b] * sines[turn];
        const y = re[b] * sines[turn] + im[b] * cosines[turn];
        re[b] = re[a] - x;
        im[b] = im[a] - y;
        re[a] += x;
        im[a] += y;
      }
    }
  }
  return re.subarray(0, FRAME / 2).map((x, i) => x * x + im[i] * im[i]);
}

const view = new DataView(decodeBase64(input.pcm).buffer);
const samples = new Float64Array(view.byteLength / 2).map((_, i) => view.getInt16(2 * i, true) / 32768);

const frames = [];
for (let offset = 0; offset + FRAME <= samples.length; offset += FRAME) {
  const frame = samples.subarray(offset, offset + FRAME);
  const power = spectrum(frame);
  frames.push({
    decibels: Math.round(10 * Math.log10(frame.reduce((sum, x) => sum + x * x, 0) / FRAME)),
    hertz: (power.indexOf(Math.max(...power)) * input.sampleRate) / FRAME,
  });
}
return { frames };
