// provides: $uriOf $urlOf
// java.net.URI and URL as values. Each holds its text and the raw parts of it.
'use strict';

const URI = $defineClass('java.net.URI'), URL = $defineClass('java.net.URL');
$defineException('java.net.URISyntaxException', $type('java.lang.Exception'));
$defineException('java.net.MalformedURLException', $type('java.io.IOException'));

const partsOf = (form, text) => $matchesWhole($regex(form), text);

// What each part of a URI may hold, besides escapes.
const PLAIN = "-\\w.!~*'()$&+,;=:", LEGAL = { authority: `${PLAIN}@`, path: `${PLAIN}@/`, query: `${PLAIN}@/?\\[\\]`, 'user info': PLAIN };
LEGAL.fragment = LEGAL['opaque part'] = LEGAL.query;

const LABEL = '[a-zA-Z0-9](?:[-a-zA-Z0-9]*[a-zA-Z0-9])?', OCTET = '(?:25[0-5]|2[0-4]\\d|[01]?\\d?\\d)';
const HOST = `(?:${LABEL}\\.)+(?=[a-zA-Z])${LABEL}\\.?|${LABEL}\\.?|${OCTET}(?:\\.${OCTET}){3}`;

function $uriOf(text, failure = 'java.net.URISyntaxException') {
  const fail = (reason, index) => $raise(failure, `${reason} at index ${index}: ${text}`);
  if (text.matches$1('(?s).*(?:[^\\x00-\\x7F\\p{L}]|//(?:[^/?#]*)[\\[\\]]|:\\d{10}).*')) $refuse(`The URI ${text}`);
  const [, scheme, authority, path, query, fragment] = partsOf('(?s)(?:([^:/?#]*):)?(?://([^/?#]*))?([^?#]*)(?:\\?([^#]*))?(?:#(.*))?', text);
  let at = 0;
  // Checks the next part, which has a mark of so many characters before it.
  const check = (name, part, mark) => {
    if (part == null) return;
    const good = part.find$1(`^(?:[${LEGAL[name]}\\p{L}]++|%\\p{XDigit}{2})*+`).length;
    if (good < part.length) fail(part[good] === '%' ? 'Malformed escape pair' : `Illegal character in ${name}`, at + mark + good);
    at += mark + part.length;
  };
  const uri = $new(URI);
  $define(uri, { text, scheme, fragment, port: -1 });
  if (scheme != null) {
    const good = scheme.find$1('^[a-zA-Z][-+.a-zA-Z0-9]*')?.length ?? 0;
    if (good < scheme.length || scheme === '') fail(scheme === '' ? 'Expected scheme name' : 'Illegal character in scheme name', good);
    at = good + 1;
  }
  if (scheme != null && text[at] !== '/') {
    if (path === '' && query == null) fail('Expected scheme-specific part', at);
    check('opaque part', path + marked('?', query), 0);
  } else {
    if (authority === '' && text.length === at + 2) fail('Expected authority', at + 2);
    if (authority?.matches$1(`[${LEGAL.authority}%]*`) === false) fail('Illegal character in authority', authority.matches$1('[\\x00-\\x7F]*') ? at + 2 : $refuse(`The URI ${text}`));
    check('authority', authority, 2);
    check('path', path, 0);
    check('query', query, 1);
    const [, user, host, port] = partsOf(`(?:([^@]*)@)?(${HOST})(?::(\\d+)?)?`, authority ?? '') ?? [];
    $define(uri, { authority: authority || null, user, host, port: port?.toInteger$0() ?? -1, path, query });
  }
  check('fragment', fragment, 1);
  return uri;
}

const marked = (mark, part) => part == null ? '' : mark + part;
const decoded = raw => raw == null ? null : $unescapePercents(raw, 'UTF-8');
const spelled = (scheme, authority, path, query, fragment) => (scheme == null ? '' : `${scheme}:`) + marked('//', authority) + (path ?? '') + marked('?', query) + marked('#', fragment);
const escaped = (text, illegal) => text.replaceAll$2(`[${illegal}]+`, run => $host('encodeHex', $host('encode', run, 'UTF-8')).toUpperCase().replaceAll$2('..', '%$0'));

const quoted = (name, part) => {
  if (part == null) return null;
  return $textArgument(part).includes('%') ? $refuse('A % in a part of a URI') : escaped($show(part), `^${LEGAL[name]}\\p{L}`);
};

const withoutDots = path => {
  const segments = $withoutDots(path.tokenize$1('/'), false), endsOpen = segments.length > 0 && segments.at(-1) !== '..' && path.matches$1('.*/\\.{0,2}');
  if (segments.at(-1) === '..' || segments[0]?.includes(':')) $refuse(`Normalizing the path ${path}`);
  return (path[0] === '/' ? '/' : '') + segments.join('/') + (endsOpen ? '/' : '');
};

const hierarchical = uri => uri.path == null ? $refuse(`This use of the URI ${uri.text}`) : uri;

$statics(URI, {
  new$1(text) { return $uriOf($stringArgument(text)); },
  new$4(scheme, host, path, fragment) { return this.new$7(scheme, null, host, -1, path, null, fragment); },
  new$5(scheme, authority, path, query, fragment) {
    if (scheme != null && path && $textArgument(path)[0] !== '/') $refuse('A relative path in an absolute URI');
    return $uriOf(spelled(scheme, quoted('authority', authority), quoted('path', path), quoted('query', query), quoted('fragment', fragment)));
  },
  new$7(scheme, user, host, port, path, query, fragment) {
    if (!$textArgument(host).matches$1(HOST)) $refuse(`The host ${host} in a URI`);
    return this.new$5(scheme, (user == null ? '' : `${quoted('user info', user)}@`) + host + ($intArgument(port) === -1 ? '' : `:${port}`), path, query, fragment);
  },
  create$1(text) { return $uriOf($stringArgument(text), 'IllegalArgumentException'); },
});

for (const type of [URI, URL]) {
  $methods(type, {
    getHost$0() { return this.host; },
    getPort$0() { return this.port; },
    toString$0() { return this.text; },
    hashCode$0() { $refuse(`The hash of a ${$typeName(this)}`); },
  });
}

$methods(URI, {
  getScheme$0() { return this.scheme; },
  getSchemeSpecificPart$0() { return decoded(this.text.slice(this.scheme == null ? 0 : this.scheme.length + 1).split('#')[0]); },
  getAuthority$0() { return decoded(this.authority); },
  getUserInfo$0() { return decoded(this.user); },
  getPath$0() { return decoded(this.path); },
  getQuery$0() { return decoded(this.query); },
  getFragment$0() { return decoded(this.fragment); },
  getRawAuthority$0() { return this.authority; },
  getRawPath$0() { return this.path; },
  getRawQuery$0() { return this.query; },
  getRawFragment$0() { return this.fragment; },
  isAbsolute$0() { return this.scheme != null; },
  isOpaque$0() { return this.path == null; },
  toASCIIString$0() { return escaped(this.text, '^\\x00-\\x7F'); },
  toURL$0() { return this.scheme == null ? $raise('IllegalArgumentException', 'URI is not absolute') : $urlOf(this.text); },
  equals$1(other) { return $isInstance(other, URI) && (other.text === this.text || $refuse('Comparing URIs that are spelled differently')); },
  normalize$0() {
    const path = withoutDots(hierarchical(this).path);
    return path === this.path ? this : $uriOf(spelled(this.scheme, this.authority, path, this.query, this.fragment));
  },
  resolve$1(reference) {
    const child = $isText(reference) ? URI.create$1(reference) : $argument(reference, URI), base = hierarchical(this).path;
    if (child.scheme != null) return child;
    if (child.authority == null && child.path === '') $refuse('Resolving a URI that has no path');
    const isWhole = child.authority != null || child.path[0] === '/';
    if (!isWhole && base === '') $refuse('Resolving against a URI that has no path');
    const path = isWhole ? child.path : withoutDots(base.slice(0, base.lastIndexOf('/') + 1) + child.path);
    return $uriOf(spelled(this.scheme, child.authority ?? this.authority, path, child.query, child.fragment));
  },
});

const DEFAULT_PORTS = { http: 80, https: 443, ftp: 21 };

function $urlOf(source) {
  const fail = message => $raise('java.net.MalformedURLException', message), text = source.trim$0();
  const protocol = text.find$1('^[a-zA-Z][-+.a-zA-Z0-9]*(?=:)')?.toLowerCase();
  if (protocol === undefined) return text.matches$1('(?s)[^:/]*[^\\x00-\\x7F].*') ? $refuse(`The URL ${text}`) : fail(`no protocol: ${source}`);
  if (!DEFAULT_PORTS.containsKey$1(protocol) && !protocol.matches$1('url|file|jar|mailto|jrt|jmod')) fail(`unknown protocol: ${protocol}`);
  const parts = DEFAULT_PORTS.containsKey$1(protocol) ? partsOf('(?s)\\w+://((?:([^/?#@]*)@)?([-\\w.]+)(?::(\\d{1,9})?)?)(/[^?#]*)?(?:\\?([^#]*))?(?:#(.*))?', text) : null;
  const [, authority, user, host, port, path = '', query, fragment] = parts ?? $refuse(`The URL ${text}`), url = $new(URL);
  $define(url, { text: spelled(protocol, authority, path, query, fragment), protocol, authority, user, host, port: port?.toInteger$0() ?? -1, path, query, fragment });
  return url;
}

$statics(URL, {
  new$1(text) { return $urlOf($stringArgument(text)); },
  new$2(base, reference) { return $argument(base, URL).toURI$0().resolve$1($textArgument(reference).matches$1('[-\\w/?=&]+(?:\\.\\w+)?') && !(base.path + reference).includes('//') ? reference : $refuseArgument(reference)).toURL$0(); },
  new$3(protocol, host, file) { return this.new$4(protocol, host, -1, file); },
  new$4(protocol, host, port, file) {
    if (!$stringArgument(file).matches$1('(?:/.*)?')) $refuseArgument(file);
    return $urlOf(`${$stringArgument(protocol)}://${$stringArgument(host)}${$intArgument(port) === -1 ? '' : `:${port}`}${file}`);
  },
});

$methods(URL, {
  json$() { return this.text; },
  equals$1() { $refuse('Comparing URLs, which looks up their hosts,'); },
  getProtocol$0() { return this.protocol; },
  getAuthority$0() { return this.authority; },
  getUserInfo$0() { return this.user; },
  getDefaultPort$0() { return DEFAULT_PORTS[this.protocol]; },
  getPath$0() { return this.path; },
  getQuery$0() { return this.query; },
  getFile$0() { return this.path + marked('?', this.query); },
  getRef$0() { return this.fragment; },
  toExternalForm$0() { return this.text; },
  toURI$0() { return $uriOf(this.text); },
});
