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

  const fail = () => $raiseRoughly('JsonException', `The JSON is malformed at index ${at}`);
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
    if (quoted === undefined && depth > 0 && !text.includes('\\', at)) fail();
    return scalar(quoted?.replaceAll$2('[\\x00-\\x1F]', control => $writeJSON(control, false).slice(1, -1)));
  };

  const object = depth => {
    const map = $parseJSON('{}');
    do {
      if (peek() !== '"') continue;
      const key = string(depth);
      map.put$2(key, accept(':') ? value(depth) : fail());
    } while (accept(','));
    return accept('}') ? map : fail();
  };

  const array = depth => {
    const list = [];
    if (accept(']')) return list;
    do list.push(value(depth));
    while (accept(','));
    return accept(']') ? list : fail();
  };

  const value = depth => {
    if (depth > MAX_DEPTH) $refuse(`Malformed JSON that is nested more than ${MAX_DEPTH} deep`);
    if (accept('{')) return object(depth + 1);
    if (accept('[')) return array(depth + 1);
    if (peek() === '"') return string(depth);
    if (token('(?=[-\\d])') !== undefined) return scalar(token('[-+.\\deE]++(?![^\\s,\\]}])'));
    return $parseJSON(token('true|false|null') ?? fail());
  };

  return value(0);
}
