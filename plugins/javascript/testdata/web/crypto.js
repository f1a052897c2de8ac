const utf8 = text => new TextEncoder().encode(text);
const hex = buffer => Array.from(new Uint8Array(buffer), byte => byte.toString(16).padStart(2, '0')).join('');
const failure = promise => promise.then(() => 'none', error => error.name);
const { subtle } = crypto;

// The vectors are those of FIPS 180 and RFC 4231.
equal(hex(await subtle.digest('sha-1', utf8('xabc').subarray(1))), 'a9993e364706816aba3e25717850c26c9cd0d89d');
equal(hex(await subtle.digest({ name: 'SHA-256' }, new Uint8Array(1e6).fill(97))), 'cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0');
const key = await subtle.importKey('raw', new Uint8Array(131).fill(0xAA), { name: 'HMAC', hash: 'SHA-256' }, false, ['sign', 'verify']);
const data = utf8('Test Using Larger Than Block-Size Key - Hash Key First'), signature = await subtle.sign('HMAC', key, data);
equal(hex(signature), '60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54');
equal([await subtle.verify('HMAC', key, signature, data), await subtle.verify('HMAC', key, new ArrayBuffer(0), data)], [true, false]);

const made = await subtle.generateKey({ name: 'HMAC', hash: 'SHA-512' }, true, ['verify']);
equal([made.type, made.usages, made.algorithm.length, (await subtle.exportKey('raw', made)).byteLength], ['secret', ['verify'], 1024, 128]);
equal(await Promise.all([
  subtle.digest('MD5', data), subtle.digest('SHA-256', 'text'), subtle.sign('HMAC', made, data), subtle.sign('HMAC', {}, data),
].map(failure)), ['NotSupportedError', 'TypeError', 'InvalidAccessError', 'TypeError']);
equal(await failure(subtle.exportKey('raw', key)) !== 'none', true);

equal(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()), true);
const words = new Uint32Array(10);
crypto.getRandomValues(words.subarray(1, 9));
equal([words[0], words[9], new Set(words).size > 5], [0, 0, true]);
throws(DOMException, () => crypto.getRandomValues(new Float64Array(1)));
throws(DOMException, () => crypto.getRandomValues(new Uint8Array(65537)));
