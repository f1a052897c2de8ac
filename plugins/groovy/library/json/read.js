// provides: $readStrictJSON $readLooseJSON
// Reading JSON. JsonSlurper forgives some mistakes, so what the VM's parser rejects gets a second reading.
'use strict';

const SYNTAX_ERROR = 4;

// Gives undefined for malformed JSON.
function $readStrictJSON(text) {
  try {
    return $parseJSON(text);
  } catch (error) {
    if ($getPrototypeOf(error) !== $errorPrototypes[SYNTAX_ERROR]) throw error;
  }
}

function $readLooseJSON(text) {
  const STICKY = 128, MAX_DEPTH = 500;
  let at = 0;

  // Near the end of the text, Groovy's message depends on what it read before.
  const fail = (problem, culprit = at) => {
    const about = `${{ ' ': '[SPACE]', '\t': '[TAB]', '\n': '[NEWLINE]' }[text[culprit]] ?? `'${text[culprit]}'`} with an int value of ${text.charCodeAt(culprit)}`;
    const message = problem.split('<>').join(about), lines = text.slice(0, at).split('\n'), column = lines.at(-1).length;
    if (at >= text.length - (text.includes('[') ? 1 : 0)) $raiseRoughly('JsonException', `The JSON ends too soon, at index ${at}`);
    $raise('JsonException', [
      message, '', `The current character read is ${about}`, message, `line number ${lines.length}`, `index number ${at}`,
      text.slice(at - column).split('\n', 1)[0], `${'.'.repeat(column)}^`,
    ].join('\n'));
  };
  const peek = () => {
    while (text.charCodeAt(at) <= 32) at++;
    return text[at];
  };
  const accept = mark => peek() === mark && ++at > 0;
  const token = pattern => {
    const found = $matchFrom($variant($regex(pattern), false, STICKY), text, at)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  const scalar = json => $readStrictJSON(json ?? '') ?? $refuse(`This malformed JSON (at index ${at})`);

  const string = depth => {
    const quoted = token('(?s)"(?:[^"\\\\]++|\\\\.)*+"');
    if (quoted === undefined && depth > 0 && !text.includes('\\', at)) $raiseRoughly('JsonException', `The string at index ${at} does not end`);
    return scalar(quoted?.replaceAll$2('[\\x00-\\x1F]', control => $writeJSON(control, false).slice(1, -1)));
  };

  const object = depth => {
    const map = $parseJSON('{}');
    do {
      if (peek() !== '"') continue;
      const key = string(depth);
      map.put$2(key, accept(':') ? value(depth) : fail('expecting current character to be <>\n'));
    } while (accept(','));
    return accept('}') ? map : fail("expecting '}' or ',' but got current char <>");
  };

  const array = depth => {
    const list = [];
    if (accept(']')) return list;
    do list.push(value(depth));
    while (accept(','));
    return accept(']') ? list : fail(`expecting a ',' or a ']',  but got \nthe current character of  <>  on array index of ${list.length} \n`);
  };

  const literal = word => {
    const start = at, fits = at + word.length <= text.length;
    while (fits && at < start + word.length && text[at] === word[at - start]) at++;
    return at === start + word.length ? $parseJSON(word) : fail(`${word} not ${word === 'null' ? 'parse' : 'parsed'} properly`, start);
  };

  const value = depth => {
    if (depth > MAX_DEPTH) $refuse(`Malformed JSON that is nested more than ${MAX_DEPTH} deep`);
    if (accept('{')) return object(depth + 1);
    if (accept('[')) return array(depth + 1);
    if (peek() === '"') return string(depth);
    if (token('(?=[-\\d])') !== undefined) return scalar(token('[-+.\\deE]++(?![^\\s,\\]}])'));
    const word = { t: 'true', f: 'false', n: 'null' }[text[at]];
    return word === undefined ? fail('Unable to determine the current character, it is not a string, number, array, or object') : literal(word);
  };

  return value(0);
}
