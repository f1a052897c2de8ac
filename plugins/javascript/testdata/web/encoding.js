const encode = text => new TextEncoder().encode(text);
const decode = (bytes, label, options) => new TextDecoder(label, options).decode(Uint8Array.from(bytes));

equal([...encode('aé€😀\uD800')], [97, 195, 169, 226, 130, 172, 240, 159, 152, 128, 239, 191, 189]);
const target = new Uint8Array(5);
equal([new TextEncoder().encodeInto('aé€', target), [...target]], [{ read: 2, written: 3 }, [97, 195, 169, 0, 0]]);

equal(decode([0xEF, 0xBB, 0xBF, 97, 0xF0, 0x9F, 98, 0xED, 0xA0, 0x80, 0xC0, 0xE2]), 'a\uFFFDb\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD');
equal(decode([0xEF, 0xBB, 0xBF], 'UTF8', { ignoreBOM: true }), '\uFEFF');
equal(decode([0xFF, 0xFE, 0x3D, 0xD8, 0, 0xDE, 0, 0xDE, 1], 'utf-16le'), '😀\uFFFD\uFFFD');
equal(decode([0xE9, 0x81], ' Latin1 '), 'é\x81');
throws(TypeError, () => decode([0xC3], 'utf-8', { fatal: true }));
throws(RangeError, () => new TextDecoder('nope'));
throws(TypeError, () => new TextDecoder().decode('text'));
equal(new TextDecoder().decode(new DataView(encode('abcd').buffer, 1, 2)), 'bc');

const stream = new TextDecoder('utf-8', { fatal: true });
equal([...encode('\uFEFF€\uFEFF')].map(byte => stream.decode(Uint8Array.of(byte), { stream: true })).join('|') + stream.decode(), '|||||€|||\uFEFF');

// Long texts go in pieces, whose edges fall inside characters and groups.
const long = 'a😀€'.repeat(40000), latin = 'aé\0b'.repeat(20000) + 'c';
equal([encode(long).length, new TextDecoder().decode(encode(long)) === long], [320000, true]);
equal([atob(btoa(latin)) === latin, atob(` ${btoa(latin)}\n`) === latin], [true, true]);

equal([btoa(''), btoa('é'), atob('6Q'), atob(' 6 Q= =')], ['', '6Q==', 'é', 'é']);
for (const text of ['a', '6Q=', '6Q==6Q==', '-_-_']) throws(DOMException, () => atob(text));
throws(DOMException, () => btoa('€'));
