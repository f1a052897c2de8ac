// provides: $uriOf
// java.net.URI, for the usual forms. One holds its text and the raw parts of it.
'use strict';

const SCHEME = 1, AUTHORITY = 2, USER = 3, HOST = 4, PORT = 5, PATH = 6, QUERY = 7, FRAGMENT = 8;

const run = marks => `(?:[-\\w.!~*'()$&+,;=:${marks}]++|%\\p{XDigit}{2})*+`;
const LABEL = '[a-zA-Z0-9](?:[-a-zA-Z0-9]*[a-zA-Z0-9])?', OCTET = '(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)';
const SERVER = `(?:([-\\w.~:%]*)@)?((?:${LABEL}\\.)*(?=[a-zA-Z])${LABEL}|${OCTET}(?:\\.${OCTET}){3})(?::(\\d{1,9}))?`;
const FORM = `(?:([a-zA-Z][-+.a-zA-Z0-9]*):(?=/)|(?![^/?#]*:))(?://(${SERVER})(?=[/?#]|\\z)|(?!//))([^?#]*)(?:\\?([^#]*))?(?:#(.*))?`;

const URI = $defineClass('java.net.URI');
$defineException('java.net.URISyntaxException', $type('java.lang.Exception'));

function $uriOf(text, failure = 'java.net.URISyntaxException') {
  if (text.find$1('[\\x00- "<>\\\\^`{|}]') != null) $raiseRoughly(failure, `Illegal character in ${text}`);
  const uri = $new(URI), parts = $matchesWhole($regex(FORM), text), isRun = (part, marks) => (parts[part] ?? '').matches$1(run(marks));
  if (parts === null || !isRun(USER, '') || !isRun(PATH, '@/') || !isRun(QUERY, '@/?\\[\\]') || !isRun(FRAGMENT, '@/?\\[\\]')) $refuse(`The URI ${text}`);
  uri.parts = parts;
  return uri;
}

const decoded = (uri, part) => {
  const raw = uri.parts[part];
  return raw == null ? null : $unescapePercents(raw, 'UTF-8');
};

$statics(URI, {
  new$1(text) { return $uriOf($stringArgument(text)); },
  create$1(text) { return $uriOf($stringArgument(text), 'IllegalArgumentException'); },
});

$methods(URI, {
  getScheme$0() { return this.parts[SCHEME]; },
  getAuthority$0() { return decoded(this, AUTHORITY); },
  getUserInfo$0() { return decoded(this, USER); },
  getHost$0() { return this.parts[HOST]; },
  getPort$0() { return this.parts[PORT]?.toInteger$0() ?? -1; },
  getPath$0() { return decoded(this, PATH); },
  getQuery$0() { return decoded(this, QUERY); },
  getFragment$0() { return decoded(this, FRAGMENT); },
  getRawPath$0() { return this.parts[PATH]; },
  getRawQuery$0() { return this.parts[QUERY]; },
  getRawFragment$0() { return this.parts[FRAGMENT]; },
  isAbsolute$0() { return this.parts[SCHEME] != null; },
  toString$0() { return this.parts[0]; },
  toASCIIString$0() { return this.parts[0]; },
  equals$1() { $refuse('Comparing URIs'); },
  hashCode$0() { $refuse("A URI's hash"); },
});
