// provides: $hexDigest
// Digests, HMAC and checksums.
'use strict';

const Security = $defineException('java.security.GeneralSecurityException', $type('java.lang.Exception'));
$defineException('java.security.NoSuchAlgorithmException', Security);
$defineException('java.security.InvalidKeyException', Security);

const hashNamed = (name, given = name) => {
  const upper = $stringArgument(name).toUpperCase();
  if (['MD5', 'SHA-1', 'SHA-224', 'SHA-256', 'SHA-384', 'SHA-512', 'SHA3-256', 'SHA3-512'].includes(upper)) return upper;
  return ['SHA1', 'SHA224', 'SHA256', 'SHA384', 'SHA512'].includes(upper) ? `SHA-${upper.slice(3)}` : $refuse(`The algorithm ${given}`);
};

function $hexDigest(algorithm, binary) { return $host('encodeHex', $host('digest', hashNamed(algorithm), binary)); }

const binaryOf = data => $kind(data) === $BYTE ? $fromCharCode(data & 0xFF) : $binary(data);

const started = (type, algorithm, hash) => {
  const made = $new(type);
  made.algorithm = $show(algorithm);
  made.hash = hash;
  made.data = '';
  return made;
};

const finish = (state, ...key) => {
  const result = $host('digest', state.hash, state.data, ...key);
  state.data = '';
  return $bytes(result);
};

const MessageDigest = $defineClass('java.security.MessageDigest'), Mac = $defineClass('javax.crypto.Mac');

for (const type of [MessageDigest, Mac]) {
  $methods(type, {
    getAlgorithm$0() { return this.algorithm; },
    reset$0() { this.data = ''; },
    update$1(data) { this.add$(binaryOf(data)); },
    update$3(bytes, start, length) { this.add$($binary($arrayPart(bytes, start, length))); },
    add$(binary) { this.data += type === Mac && this.key === undefined ? $raise('IllegalStateException', 'MAC not initialized') : binary; },
  });
}

$statics(MessageDigest, {
  getInstance$1(algorithm) { return started(this, algorithm, hashNamed($show(algorithm).toUpperCase() === 'SHA' ? 'SHA-1' : algorithm)); },
  isEqual$2(a, b) {
    const left = $binary(a), right = $binary(b);
    let difference = left.length ^ right.length; // in a time that tells nothing of where they differ
    for (let i = 0; i < left.length; i++) difference |= left.charCodeAt(i) ^ right.charCodeAt(i);
    return difference === 0;
  },
});

$methods(MessageDigest, {
  getClass$0: $refuseClass,
  getDigestLength$0() { return $host('digest', this.hash, '').length; },
  digest$0() { return finish(this); },
  digest$1(bytes) {
    this.add$($binary(bytes));
    return finish(this);
  },
});

const Key = $defineClass('javax.crypto.spec.SecretKeySpec');

$statics(Key, {
  new$2(bytes, algorithm) {
    const key = started(this, $stringArgument(algorithm));
    key.data = $binary(bytes) || $raise('IllegalArgumentException', 'Empty key');
    return key;
  },
});

$methods(Key, {
  getAlgorithm$0() { return this.algorithm; },
  getEncoded$0() { return $bytes(this.data); },
  equals$1() { $refuse('Comparing keys'); },
});

$statics(Mac, {
  getInstance$1(algorithm) {
    const isHMAC = $stringArgument(algorithm).toUpperCase().startsWith('HMAC') && !$show(algorithm).toUpperCase().includes('SHA-');
    return started(this, algorithm, hashNamed(isHMAC ? $show(algorithm).slice(4) : '', algorithm));
  },
});

$methods(Mac, {
  init$1(key) {
    this.key = $argument(key, Key).data;
    this.data = '';
  },
  doFinal$0() { return this.doFinal$1($bytes('')); },
  doFinal$1(bytes) {
    this.add$($binary(bytes));
    return finish(this, this.key);
  },
});

const adler32 = (data, sum) => {
  let low = sum % 65536, high = sum / 65536 | 0;
  for (let i = 0; i < data.length; i++) high = (high + (low = (low + data.charCodeAt(i)) % 65521)) % 65521;
  return high * 65536 + low;
};

for (const [type, start, step] of [[$defineClass('java.util.zip.CRC32'), 0, (data, sum) => $host('crc32', data, sum)], [$defineClass('java.util.zip.Adler32'), 1, adler32]]) {
  $statics(type, { new$0() { return $new(this); } });
  $methods(type, {
    update$1(data) { this.sum = step($isNumber(data) ? $fromCharCode($intArgument(data) & 0xFF) : $binary(data), this.sum ?? start); },
    update$3(bytes, from, length) { this.update$1($arrayPart(bytes, from, length)); },
    reset$0() { this.sum = start; },
    getValue$0() { return $long(this.sum ?? start); },
  });
}
