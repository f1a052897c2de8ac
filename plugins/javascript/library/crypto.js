// provides: crypto
// Web Crypto's random values, digests and HMAC.
'use strict';

const TYPE = 4; // what $view tells
const FLOAT_16 = 5, FLOAT_32 = 8, FLOAT_64 = 9, DATA_VIEW = 12; // types
const MAX_RANDOM_BYTES = 65536;
const BLOCK_BITS = { __proto__: null, 'SHA-1': 512, 'SHA-256': 512, 'SHA-384': 1024, 'SHA-512': 1024 };
$ArrayBuffer;

const unsupported = what => new $DOMException(`${what} is not supported: crypto.subtle has only digests and HMAC`, 'NotSupportedError');

const nameOf = algorithm => {
  const name = $isObject(algorithm) ? algorithm.name : algorithm;
  if (name === undefined) throw new $TypeError('The algorithm needs a name, and HMAC a hash');
  return $convertText('changeCase', `${name}`, true);
};

const hashOf = algorithm => {
  const name = nameOf(algorithm);
  if (name in BLOCK_BITS) return name;
  throw unsupported(`The hash ${name}`);
};

const requireHMAC = algorithm => {
  const name = nameOf(algorithm);
  if (name !== 'HMAC') throw unsupported(`The algorithm ${name}`);
  return algorithm;
};

const requireRaw = format => {
  if (`${format}` !== 'raw') throw unsupported(`The key format ${format}`);
};

const bytes = source => ($byteLength(source), source);

let keyState;

class CryptoKey {
  #state;

  constructor(hash, secret, extractable, usages) {
    const allowed = $create(null), length = $byteLength(secret) * 8;
    for (const usage of usages) {
      if (usage !== 'sign' && usage !== 'verify') throw new $DOMException('Unsupported key usage for an HMAC key', 'SyntaxError');
      allowed[usage] = true;
    }
    if (length === 0) throw new $DOMException('Zero-length key is not supported', 'DataError');
    if (!allowed.sign && !allowed.verify) throw new $DOMException('Usages cannot be empty for a secret key', 'SyntaxError');
    this.#state = { hash, secret, length, allowed, extractable: !!extractable };
  }

  get type() { return 'secret'; }
  get extractable() { return this.#state.extractable; }
  get algorithm() { return { name: 'HMAC', hash: { name: this.#state.hash }, length: this.#state.length }; }
  get usages() { return $ownKeys(this.#state.allowed, 1); }

  static {
    keyState = key => {
      if ($isObject(key) && #state in key) return key.#state;
      throw new $TypeError(`${$describe(key)} is not a CryptoKey`);
    };
  }
}
$define(CryptoKey.prototype, { [$Symbol.toStringTag]: 'CryptoKey' });

const keyFor = (usage, algorithm, key) => {
  const state = keyState(key);
  requireHMAC(algorithm);
  if (!state.allowed[usage]) throw new $DOMException(`Unable to use this key to ${usage}`, 'InvalidAccessError');
  return state;
};

const subtle = $define({}, {
  async digest(algorithm, data) { return $adoptBytes($host('digest', hashOf(algorithm), bytes(data))); },

  async importKey(format, secret, algorithm, extractable, usages) {
    const { hash, length } = requireHMAC(algorithm);
    requireRaw(format);
    bytes(secret);
    if (typeof algorithm !== 'string' && length !== undefined && +length !== $byteLength(secret) * 8) throw new $DOMException('Invalid key length', 'DataError');
    return new CryptoKey(hashOf(hash), $joinBytes([secret]), extractable, usages);
  },

  async generateKey(algorithm, extractable, usages) {
    const hash = hashOf(requireHMAC(algorithm).hash), size = (algorithm.length ?? BLOCK_BITS[hash]) / 8;
    if (size >>> 0 !== size || size > MAX_RANDOM_BYTES) throw unsupported(`A key of ${size * 8} bits`);
    return new CryptoKey(hash, $adoptBytes($host('randomBytes', size)), extractable, usages);
  },

  async exportKey(format, key) {
    const { secret, extractable } = keyState(key);
    requireRaw(format);
    if (!extractable) throw new $DOMException('key is not extractable', 'InvalidAccessError');
    return $joinBytes([secret]);
  },

  async sign(algorithm, key, data) {
    const { hash, secret } = keyFor('sign', algorithm, key);
    return $adoptBytes($host('digest', hash, bytes(data), secret));
  },

  async verify(algorithm, key, signature, data) {
    const { hash, secret } = keyFor('verify', algorithm, key);
    return $host('digest', hash, bytes(data), secret, bytes(signature));
  },

  async encrypt() { throw unsupported('encrypt'); },
  async decrypt() { throw unsupported('decrypt'); },
  async deriveBits() { throw unsupported('deriveBits'); },
  async deriveKey() { throw unsupported('deriveKey'); },
  async wrapKey() { throw unsupported('wrapKey'); },
  async unwrapKey() { throw unsupported('unwrapKey'); },
  [$Symbol.toStringTag]: 'SubtleCrypto',
});

const crypto = $define({}, {
  subtle,
  randomUUID() { return $host('randomUUID'); },

  getRandomValues(array) {
    const type = $view(array, TYPE);
    if (!(type < DATA_VIEW) || type === FLOAT_16 || type === FLOAT_32 || type === FLOAT_64) {
      throw new $DOMException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
    }
    const size = $byteLength(array);
    if (size > MAX_RANDOM_BYTES) throw new $DOMException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
    $copyBytes(array, 0, $adoptBytes($host('randomBytes', size)), 0, size);
    return array;
  },

  [$Symbol.toStringTag]: 'Crypto',
});

$define($globalThis, { crypto });
