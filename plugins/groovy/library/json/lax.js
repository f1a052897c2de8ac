// provides: $readWithParser
// JsonSlurper's other parsers. LAX and INDEX_OVERLAY give maps in the order of a HashMap, which cannot be changed.
'use strict';

$defineEnum('groovy.json.JsonParserType', 'INDEX_OVERLAY CHARACTER_SOURCE LAX CHAR_BUFFER');

// LAX reads a star in a comment together with the next character, and a comment that touches a number as part of it.
const COMMENT = '/(?=\\*)(?:[^*]++|\\*[^/])*+(?:\\*/)?|(?://|#)[^\\n]*+\\n?';
const LAX_TOKEN = `(?s)"(?:[^"\\\\]++|\\\\.)*+"|'[^'"\\\\]*+'|${COMMENT}|[ \\t\\r\\n]++|[A-Za-z_][\\w .@-]*+|[-\\d][\\w.+-]*+[/#]?|.`;
const KEY = '"(?:[^"\\\\]++|\\\\.)*+"(\\s*+:)?';

const unchangeable = () => $refuse('Changing what this JSON parser gives');
const { entries$, cursor$, size$0, get$1, containsKey$1 } = $getPrototypeOf($hashMap(undefined));

const ValueMap = $newClass('org.apache.groovy.json.internal.LazyValueMap', $Map, [], undefined, false);
$methods(ValueMap, { entries$, cursor$, size$0, get$1, containsKey$1, put$2: unchangeable, toString$0: $Map.prototype.javaText$ });

const ValueList = $newClass('org.apache.groovy.json.internal.ValueList', $List, [], undefined, false);
$methods(ValueList, $denseMethods);
$methods(ValueList, { set$2: unchangeable, splice$: unchangeable, rearrange$: unchangeable });

// These parsers make a Date of a text that looks like one.
const mayBeDate = text => text.length >= 19 && text.length <= 30 && text[4] === '-' && text[7] === '-' && text[13] === ':';

const refuseLax = () => $refuse('This text for the JSON parser LAX');

// Each token has the white space before it, back to the last comment.
const laxTokens = text => {
  const tokens = [];
  let space = '', followsComment = false;
  for (const piece of text.findAll$1(LAX_TOKEN)) {
    if (' \t\r\n'.includes(piece[0])) space = piece;
    else if (piece[0] === '#' || piece[0] === '/' && piece.length > 1) [space, followsComment] = ['', true];
    else {
      tokens.push({ piece, space, followsComment });
      [space, followsComment] = ['', false];
    }
  }
  return tokens;
};

// LAX would keep a carriage return or a comment as part of a word, and cut one that starts like a literal.
const bareWord = (token, next) => {
  const word = token.piece.trim(), isKey = next?.piece === ':';
  if (!isKey && ['true', 'false', 'null'].includes(word)) return word;
  if (next === undefined || next.followsComment || next.space.includes('\r')) refuseLax();
  return (isKey ? token.space.includes('\r') : word.matches$1('(?:true|false|null).*')) ? refuseLax() : `"${word}"`;
};

// Rewrites as JSON what LAX takes besides: comments, bare words, single quotes, and a comma that ends an object.
const laxAsJSON = text => {
  const tokens = laxTokens(text), pieces = [];
  for (let i = 0; i < tokens.length; i++) {
    const { piece, followsComment } = tokens[i], next = tokens[i + 1];
    if (followsComment && (piece === ',' || piece === ':' || piece === ']' && tokens[i - 1]?.piece === '[')) refuseLax();
    if (piece[0] === "'" && piece.length > 1) pieces.push(`"${piece.slice(1, -1)}"`);
    else if (piece[0].matches$1('[A-Za-z_]')) pieces.push(bareWord(tokens[i], next));
    else if (piece !== ',' || next?.piece !== '}') pieces.push(piece);
  }
  return pieces.join(' ');
};

function $readWithParser(text, type) {
  const name = type.constantName;
  const json = name === 'LAX' ? laxAsJSON(text) : text;
  const parsed = $readStrictJSON(json);
  if (!$isObject(parsed)) $refuse(`This text for the JSON parser ${name}`);
  if (name === 'CHARACTER_SOURCE') return parsed;
  let keyCount = 0;
  const overlaid = value => {
    if (typeof value === 'string' && mayBeDate(value)) $refuse(`A date and time for the JSON parser ${name}`);
    if ($kind(value) === $ARRAY_LIST) return value.length === 0 ? value : $morph(value.collect$1(overlaid), ValueList.prototype);
    if ($kind(value) !== $RECORD) return value;
    let capacity = 5;
    while (capacity < value.size$0()) capacity *= 2;
    const map = $hashMap(capacity | 0);
    for (const key of value.keys$()) map.put$2(key, overlaid(value.get$1(key)));
    keyCount += map.size$0();
    $setPrototypeOf(map, ValueMap.prototype);
    return map;
  };
  const result = overlaid(parsed);
  const written = $findAll($regex(KEY), json, match => match[1]).count$1(colon => colon != null);
  return written === keyCount ? result : $refuse(`A repeated key for the JSON parser ${name}`);
}
