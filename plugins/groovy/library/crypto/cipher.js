// provides: $Cipher
// AES, in the modes ECB, CBC and GCM, PBKDF2 and SecureRandom.
'use strict';

const ENCRYPT = 1, DECRYPT = 2, BLOCK = 16;
const $Cipher = $defineClass('javax.crypto.Cipher'), IV = $defineClass('javax.crypto.spec.IvParameterSpec'), GCM = $defineClass('javax.crypto.spec.GCMParameterSpec');
$defineException('javax.crypto.AEADBadTagException', $defineException('javax.crypto.BadPaddingException', $type('java.security.GeneralSecurityException')));

const withIV = (type, bytes) => {
  const spec = $new(type);
  spec.iv = $binary(bytes);
  return spec;
};

$statics(IV, { new$1(bytes) { return withIV(this, bytes); } });
$statics(GCM, { new$2(bits, bytes) { return bits === 128 ? withIV(this, bytes) : $refuse('A GCM tag that is not of 128 bits'); } });

$statics($Cipher, {
  $ENCRYPT_MODE: ENCRYPT,
  $DECRYPT_MODE: DECRYPT,
  getInstance$1(name) {
    const parts = $matchesWhole($regex('AES(?:/(ECB|CBC|GCM)/(PKCS5|NO)PADDING)?'), $stringArgument(name).toUpperCase()), cipher = $new(this);
    if (parts === null || parts[1] === 'GCM' && parts[2] !== 'NO') $refuse(`The cipher ${name}`);
    $define(cipher, { mode: parts[1] ?? 'ECB', pads: parts[2] !== 'NO' });
    return cipher;
  },
});

const start = (cipher, direction, key, iv) => {
  if (direction !== ENCRYPT && direction !== DECRYPT || $argument(key, $type('javax.crypto.spec.SecretKeySpec')).algorithm.toUpperCase() !== 'AES') $refuse('This use of a cipher');
  if (cipher.mode === 'GCM' && direction === ENCRYPT && cipher.usedIV === iv) $refuse('Encrypting twice with one IV in GCM');
  $host('aes', cipher.mode, true, key.data, iv, '', ''); // so that wrong sizes are refused now
  if (direction === ENCRYPT) cipher.usedIV = iv;
  $define(cipher, { encrypts: direction === ENCRYPT, key: key.data, iv, extra: '' });
};

const padding = size => $fromCharCode(size).repeat(size);

const unpadded = text => {
  const size = text.charCodeAt(text.length - 1);
  if (text === '' || size >= 1 && size <= BLOCK && text.endsWith(padding(size))) return text.slice(0, -size);
  $raise('javax.crypto.BadPaddingException', 'Given final block not properly padded. Such issues can arise if a bad key is used during decryption.');
};

$methods($Cipher, {
  init$2(direction, key) { start(this, direction, key, this.mode === 'ECB' ? '' : $refuse('A cipher that chooses its own IV')); },
  init$3(direction, key, spec) { start(this, direction, key, this.mode === 'ECB' ? $refuseArgument(spec) : $argument(spec, this.mode === 'GCM' ? GCM : IV).iv); },
  getBlockSize$0() { return BLOCK; },
  updateAAD$1(bytes) { this.extra += this.mode === 'GCM' ? $binary(bytes) : $refuseArgument(bytes); },
  doFinal$1(bytes) {
    const data = $binary(bytes) + (this.pads && this.encrypts ? padding(BLOCK - bytes.length % BLOCK) : '');
    const result = $host('aes', this.mode, this.encrypts, this.key ?? $refuse('Using a cipher before init()'), this.iv, data, this.extra);
    this.extra = '';
    if (this.mode === 'GCM' && this.encrypts) this.key = undefined;
    if (result === undefined) return data.length < BLOCK ? $refuse('GCM data that is shorter than its tag') : $raise('javax.crypto.AEADBadTagException', 'Tag mismatch!');
    return $bytes(this.pads && !this.encrypts ? unpadded(result) : result);
  },
});

const KeyFactory = $defineClass('javax.crypto.SecretKeyFactory'), Password = $defineClass('javax.crypto.spec.PBEKeySpec');
const DerivedKey = $privateClass('SecretKey', $ObjectClass, { getEncoded$0() { return $bytes(this.data); }, equals$1: $equalsIfSame });

$statics(Password, {
  new$4(password, salt, iterations, bits) {
    const spec = $new(this);
    if ($binary(salt) === '' || $intArgument(iterations) <= 0 || $intArgument(bits) <= 0) $raiseRoughly('IllegalArgumentException', 'invalid parameters for a key');
    $define(spec, { password: $String.valueOf$1($argument(password, $type('char[]'))), salt: $binary(salt), iterations, size: bits >> 3 });
    return spec;
  },
});

$statics(KeyFactory, {
  getInstance$1(name) {
    const factory = $new(this);
    factory.hash = `SHA-${($matchesWhole($regex('(?i)PBKDF2WithHmacSHA(1|224|256|384|512)'), $stringArgument(name)) ?? $refuse(`The algorithm ${name}`))[1]}`;
    return factory;
  },
});

$methods(KeyFactory, {
  generateSecret$1(spec) {
    const key = $new(DerivedKey);
    key.data = $host('pbkdf2', this.hash, $argument(spec, Password).password, spec.salt, spec.iterations, spec.size);
    return key;
  },
});

const SecureRandom = $defineClass('java.security.SecureRandom', $type('java.util.Random'));
$statics(SecureRandom, { new$0() { return $new(this); }, getInstanceStrong$0() { return $new(this); } });
$methods(SecureRandom, {
  isSecure$: true,
  generateSeed$1(count) { return $bytes($host('randomBytes', $intArgument(count) >= 0 && count <= 65536 ? count : $refuseArgument(count))); },
  setSeed$1(seed) { $longArgument(seed); },
  nextBytes$1(bytes) { $arraycopy($bytes($host('randomBytes', $binary(bytes).length)), 0, bytes, 0, bytes.length); },
});
