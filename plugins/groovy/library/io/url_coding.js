// provides: $unescapePercents
// The encoding of forms.
'use strict';

function $unescapePercents(text, charset) {
  return text.replaceAll$2('(?:%\\p{XDigit}{2})+', run => $host('decode', $host('decodeHex', run.replaceAll('%', '')), charset));
}

const asciiCharset = charset => $charsetName(charset).startsWith('UTF-16') ? $refuse('UTF-16 in a URL') : $charsetName(charset);

$statics($defineClass('java.net.URLEncoder'), {
  encode$1(text) { return this.encode$2(text, 'UTF-8'); },
  encode$2(text, charset) { return $host('escapeForm', $host('encode', $stringArgument(text), asciiCharset(charset))); },
});

$statics($defineClass('java.net.URLDecoder'), {
  decode$1(text) { return this.decode$2(text, 'UTF-8'); },
  decode$2(text, charset) {
    const name = asciiCharset(charset), wrong = $stringArgument(text).find$1('(?s)%(?!\\p{XDigit}{2}).{0,2}');
    if (wrong == null) return $unescapePercents($show(text).replaceAll('+', ' '), name);
    if (wrong.length < 3) $raise('IllegalArgumentException', 'URLDecoder: Incomplete trailing escape (%) pattern');
    if (!wrong.matches$1('%[ -*,.-~][ -~]')) $refuse(`The escape ${wrong} in a URL`);
    $raiseRoughly('IllegalArgumentException', `URLDecoder: Illegal hex characters in escape (%) pattern: ${wrong}`);
  },
});
