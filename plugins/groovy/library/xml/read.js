// provides: $readXml $XML_NAMESPACE $XMLNS_NAMESPACE
// Reading XML 1.0 as the JDK's parser does, with its messages. There are no DTDs, so nothing is ever expanded or fetched.
'use strict';

const $XML_NAMESPACE = 'http://www.w3.org/XML/1998/namespace', $XMLNS_NAMESPACE = 'http://www.w3.org/2000/xmlns/';
const MAX_DEPTH = 1000;

// The JDK's own limits, at which it would throw.
const LONGEST_NAME = 1000, MOST_ATTRIBUTES = 10000;

const SLASH = 47, COLON = 58, GREATER = 62, BANG = 33, QUESTION = 63, STICKY = 128;
const FORBIDDEN = '[^\\t\\n\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]';
const DECLARATION = `<\\?xml\\s+version\\s*=\\s*(["'])1\\.0\\1(?:\\s+encoding\\s*=\\s*(["'])[A-Za-z][\\w.-]*\\2)?(?:\\s+standalone\\s*=\\s*(["'])(?:yes|no)\\3)?\\s*\\?>`;
const ENDS_EARLY = 'XML document structures must start and end within the same entity.';

const ParseException = $defineException('org.xml.sax.SAXParseException', $defineException('org.xml.sax.SAXException', $type('java.lang.Exception')));

$methods(ParseException, {
  getLineNumber$0() { return this.line ?? $refuse('The line of this SAXParseException'); },
  getColumnNumber$0() { return this.column ?? $refuse('The column of this SAXParseException'); },
  toString$0() { return `org.xml.sax.SAXParseException; lineNumber: ${this.getLineNumber$0()}; columnNumber: ${this.getColumnNumber$0()}; ${this.getMessage$0()}`; },
});

const isSpace = c => c === 32 || c === 10 || c === 9;

// The JDK has the letters of Unicode 2. These are its ranges for the commonest scripts.
const isWideLetter = c => c >= 0xC0 && c <= 0x131 && c !== 0xD7 && c !== 0xF7 || c >= 0x141 && c <= 0x148 || c >= 0x14A && c <= 0x17E ||
  c >= 0x3A3 && c <= 0x3CE || c >= 0x410 && c <= 0x44F || c >= 0x3041 && c <= 0x3094 || c >= 0x30A1 && c <= 0x30FA ||
  c >= 0x4E00 && c <= 0x9FA5 || c >= 0xAC00 && c <= 0xD7A3 || $refuse(`The character ${$fromCharCode(c)} in the name of an XML element or attribute`);

const startsName = c => c >= 97 && c <= 122 || c >= 65 && c <= 90 || c === 95 || c === COLON || c > 127 && isWideLetter(c);

const isCharacter = c => c >= 32 && c <= 0xD7FF || c === 9 || c === 10 || c === 13 || c >= 0xE000 && c <= 0xFFFD || c >= 0x10000 && c <= 0x10FFFF;

const entity = name => name === 'amp' ? '&' : name === 'lt' ? '<' : name === 'gt' ? '>' : name === 'quot' ? '"' : name === 'apos' ? "'" : undefined;

// Reports a document to its handler's functions:
//   open(name, uri, attributes), with a name, a uri and a value for each attribute, declarations among them
//   close(), characters(text), section(text) for CDATA, and aside(markup) for a comment or an instruction
function $readXml(source, hasNamespaces, allowsDoctype, { open, close, characters, section, aside }) {
  const whole = source.includes('\r') ? source.replaceAll('\r\n', '\n').replaceAll('\r', '\n') : source;
  // Reading stops at a forbidden character as if the text ended there.
  const end = $search($regex(FORBIDDEN), whole, 0)?.index ?? whole.length, text = whole.slice(0, end);
  const names = [], shadowed = [], uris = $create(null), seen = $create(null);
  let at = 0;
  uris[''] = '';
  uris.xml = $XML_NAMESPACE;

  const raise = (message, isExact) => {
    const thrown = $newException(ParseException), lines = text.slice(0, at).split('\n');
    if (!isExact) {
      thrown.roughMessage = `${message} (line ${lines.length})`;
      throw thrown;
    }
    thrown.message = message;
    thrown.line = lines.length;
    if (whole === source) thrown.column = lines.at(-1).length + 1;
    throw thrown;
  };
  const failAtEnd = message => end < whole.length ? raise('The XML has a character that is not allowed', false) : raise(message, true);
  const fail = message => at < end ? raise(message, true) : failAtEnd(ENDS_EARLY);

  const skipSpace = () => {
    const start = at;
    while (isSpace(text.charCodeAt(at))) at++;
    return at > start;
  };

  const readName = () => {
    const start = at;
    let i = start, c = text.charCodeAt(i);
    if (!startsName(c)) return '';
    do c = text.charCodeAt(++i);
    while (c >= 97 && c <= 122 || c >= 65 && c <= 90 || c >= 48 && c <= COLON || c === 95 || c === 45 || c === 46 || c > 127 && isWideLetter(c));
    if (i - start > LONGEST_NAME) $refuse(`An XML name of more than ${LONGEST_NAME} characters`);
    return text.slice(start, at = i);
  };

  const readUntil = (mark, what) => {
    const start = at, stop = text.indexOf(mark, at);
    if (stop < 0) raise(`The ${what} does not end`, false);
    at = stop + mark.length;
    return text.slice(start, stop);
  };

  const readCharacterReference = () => {
    const start = at, radix = text[at] === 'x' ? 16 : 10;
    let code = 0, digit;
    if (radix === 16) at++;
    const first = at;
    for (; at < end && (digit = '0123456789abcdefABCDEF'.indexOf(text[at])) >= 0 && (radix === 16 || digit < 10); at++) {
      code = $Math.min(code * radix + (digit < 16 ? digit : digit - 6), 0x110000) | 0;
    }
    if (at === first || text[at] !== ';') raise('The character reference is malformed', false);
    at++;
    return isCharacter(code) ? $codePointText(code) : raise(`Character reference "&#${text.slice(start, at - 1)}" is an invalid XML character.`, true);
  };

  const readReference = () => {
    if (text[at] === '#') return at++, readCharacterReference();
    const name = readName() || fail("The entity name must immediately follow the '&' in the entity reference.");
    if (text[at] !== ';') fail(`The reference to entity "${name}" must end with the ';' delimiter.`);
    at++;
    return entity(name) ?? raise(`The entity "${name}" was referenced, but not declared.`, true);
  };

  // Reads the given run of the text. In an attribute's value, a tab or a line break is a space.
  const readRun = (run, isValue) => {
    const start = at, plain = isValue ? run.replaceAll('\n', ' ').replaceAll('\t', ' ') : run;
    let result = '';
    for (let mark; (mark = plain.indexOf('&', at - start)) >= 0;) {
      result += plain.slice(at - start, mark);
      at = start + mark + 1;
      result += readReference();
    }
    result += plain.slice(at - start);
    at = start + run.length;
    return result;
  };

  const readValue = (element, name) => {
    skipSpace();
    if (text[at] !== '=') fail(`Attribute name "${name}" associated with an element type "${element}" must be followed by the ' = ' character.`);
    at++;
    skipSpace();
    const quote = text[at];
    if (quote !== '"' && quote !== "'") fail(`Open quote is expected for attribute "${name}" associated with an  element type  "${element}".`);
    const stop = text.indexOf(quote, ++at), run = text.slice(at, stop < 0 ? end : stop), bracket = run.indexOf('<');
    const value = readRun(bracket < 0 ? run : run.slice(0, bracket), true);
    if (at !== stop) fail(`The value of attribute "${name}" associated with an element type "${element}" must not contain the '<' character.`);
    at++;
    return value;
  };

  const checked = name => {
    const colon = name.indexOf(':');
    if (hasNamespaces && colon >= 0 && (colon === 0 || !startsName(name.charCodeAt(colon + 1)) || name.includes(':', colon + 1))) $refuse(`The XML name ${name}`);
    return name;
  };

  const declare = (prefix, uri) => {
    const isReserved = prefix === 'xmlns' || uri === $XMLNS_NAMESPACE || (prefix === 'xml') !== (uri === $XML_NAMESPACE);
    if (isReserved || uri === '' && prefix !== '') raise(`The prefix "${prefix}" cannot be bound to "${uri}"`, false);
    if (uri.length > LONGEST_NAME || prefix === 'xml') $refuse('This declaration of an XML namespace');
    shadowed.push(uris[prefix], prefix, names.length);
    uris[prefix] = uri;
  };

  const uriOf = (name, otherwise) => name.includes(':') ? uris[name.slice(0, name.indexOf(':'))] : otherwise;

  const bindAttributes = (element, attributes) => {
    for (let i = 0; i < attributes.length; i += 3) {
      const name = attributes[i];
      let key = name;
      if (hasNamespaces && attributes[i + 1] === '' && name.includes(':')) {
        attributes[i + 1] = uriOf(name) ??
          raise(`The prefix "${name.split(':')[0]}" for attribute "${name}" associated with an element type "${element}" is not bound.`, true);
        key = `${attributes[i + 1]} ${name.split(':')[1]}`;
      }
      if (attributes.length === 3) return;
      if (seen[key] === at) raise(`Attribute "${name}" was already specified for element "${element}".`, hasNamespaces && !name.includes(':'));
      seen[key] = at;
    }
  };

  const closeElement = () => {
    for (; shadowed.length > 0 && shadowed[shadowed.length - 1] === names.length; shadowed.length -= 3) uris[shadowed.at(-2)] = shadowed.at(-3);
    names.pop();
    close();
  };

  const readStartTag = () => {
    const element = checked(readName()), attributes = [];
    if (names.push(element) > MAX_DEPTH) $refuse(`XML that is nested more than ${MAX_DEPTH} deep`);
    let c = text.charCodeAt(at);
    while (c !== GREATER && c !== SLASH) {
      const isSpaced = skipSpace();
      if ((c = text.charCodeAt(at)) === GREATER || c === SLASH) break;
      const name = isSpaced && checked(readName()) || fail(`Element type "${element}" must be followed by either attribute specifications, ">" or "/>".`);
      const value = readValue(element, name), declares = hasNamespaces && (name === 'xmlns' || name.startsWith('xmlns:'));
      if (declares) declare(name.slice(6), value);
      if (attributes.push(name, declares ? $XMLNS_NAMESPACE : '', value) > 3 * MOST_ATTRIBUTES) $refuse(`An XML element with more than ${MOST_ATTRIBUTES} attributes`);
    }
    if (c === SLASH && text.charCodeAt(++at) !== GREATER) fail(`Element type "${element}" must be followed by either attribute specifications, ">" or "/>".`);
    at++;
    const uri = hasNamespaces ? uriOf(element, uris['']) : '';
    if (uri === undefined) raise(`The prefix "${element.split(':')[0]}" for element "${element}" is not bound.`, !element.startsWith('xmlns:'));
    if (attributes.length > 0) bindAttributes(element, attributes);
    open(element, uri, attributes);
    if (c === SLASH) closeElement();
  };

  const readEndTag = () => {
    const element = names[names.length - 1];
    // Near the end of the text, the JDK's answer depends on the state of its buffer.
    if (!text.startsWith(element, at)) raise(`The element type "${element}" must be terminated by the matching end-tag "</${element}>".`, at + element.length <= end);
    at += element.length;
    if (text.charCodeAt(at) !== GREATER) skipSpace();
    if (text.charCodeAt(at) !== GREATER) fail(`The end-tag for element type "${element}" must end with a '>' delimiter.`);
    at++;
    closeElement();
  };

  const readInstruction = () => {
    const target = readName();
    if (target.toLowerCase() === 'xml') fail('The processing instruction target matching "[xX][mM][lL]" is not allowed.');
    if (target === '' || !skipSpace() && !text.startsWith('?>', at)) raise('The processing instruction is malformed', false);
    if (target.includes(':') || target.startsWith('javax.')) $refuse(`The processing instruction ${target}`);
    const data = readUntil('?>', 'processing instruction');
    aside(data === '' ? `<?${target}?>` : `<?${target} ${data}?>`);
  };

  // Reads what starts with <! or <?, from after that.
  const readSpecial = mark => {
    if (mark === QUESTION) return readInstruction();
    if (text.startsWith('--', at)) {
      at += 2;
      const comment = readUntil('--', 'comment');
      if (text[at] !== '>') raise('The string "--" is not permitted within comments.', at < end);
      at++;
      return aside(`<!--${comment}-->`);
    }
    if (names.length > 0 && text.startsWith('[CDATA[', at)) return at += 7, section(readUntil(']]>', 'CDATA section'));
    if (hasRoot || !text.startsWith('DOCTYPE', at)) raise('The markup is malformed', false);
    if (allowsDoctype) $refuse('XML with a DOCTYPE');
    at += 7;
    raise('DOCTYPE is disallowed when the feature "http://apache.org/xml/features/disallow-doctype-decl" set to true.', true);
  };

  const readText = () => {
    const stop = text.indexOf('<', at), run = text.slice(at, stop < 0 ? end : stop), brackets = run.indexOf(']]>');
    if (brackets >= 0) {
      readRun(run.slice(0, brackets + 3), false);
      raise('The character sequence "]]>" must not appear in content unless used to mark the end of a CDATA section.', true);
    }
    if (run.includes('&')) return characters(readRun(run, false));
    at += run.length;
    characters(run);
  };

  const readRoot = () => {
    readStartTag();
    while (names.length > 0) {
      if (text[at] !== '<') readText();
      if (at === end && end < whole.length) {
        raise(`An invalid XML character (Unicode: 0x${$Integer.toHexString$1(whole.charCodeAt(end))}) was found in the element content of the document.`, whole.charCodeAt(end) < 32);
      }
      if (at === end) failAtEnd(ENDS_EARLY);
      const c = text.charCodeAt(++at);
      if (c === SLASH) at++, readEndTag();
      else if (c === BANG || c === QUESTION) at++, readSpecial(c);
      else if (startsName(c)) readStartTag();
      else fail('The content of elements must consist of well-formed character data or markup.');
    }
  };

  let hasRoot = false;
  if (text.startsWith('<?xml') && !startsName(text.charCodeAt(5)) && text[5] !== '-') {
    at = $matchFrom($variant($regex(DECLARATION), false, STICKY), text, 0)?.[0].length ?? $refuse('This XML declaration');
  }
  for (skipSpace(); at < end; skipSpace()) {
    if (text[at] !== '<') raise(`Content is not allowed in ${hasRoot ? 'trailing section' : 'prolog'}.`, text[at] !== '&');
    const c = text.charCodeAt(++at);
    if (c === BANG || c === QUESTION) {
      at++;
      readSpecial(c);
    } else if (hasRoot || !startsName(c)) {
      raise(`The markup in the document ${hasRoot ? 'following' : 'preceding'} the root element must be well-formed.`, at < end && c !== SLASH);
    } else {
      hasRoot = true;
      readRoot();
    }
  }
  if (!hasRoot || end < whole.length) failAtEnd('Premature end of file.');
}
