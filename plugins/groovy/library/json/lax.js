// provides: $readWithParser
// JsonSlurper's other parsers. LAX and INDEX_OVERLAY give maps in the order of a HashMap, which cannot be changed.
'use strict';

$defineEnum('groovy.json.JsonParserType', 'INDEX_OVERLAY CHARACTER_SOURCE LAX CHAR_BUFFER');

// What LAX takes besides JSON: a bare key, and a string in single quotes. The first branch passes over JSON's own strings.
const LAX_TOKEN = `"(?:[^"\\\\]++|\\\\.)*+"|'[^'"\\\\]*+'|(?<![\\w.+-])[A-Za-z_]\\w*+(?= *:)`;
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

function $readWithParser(text, type) {
  const name = type.constantName;
  const json = name === 'LAX' ? text.replaceAll$2(LAX_TOKEN, token => token[0] === '"' ? token : `"${token[0] === "'" ? token.slice(1, -1) : token}"`) : text;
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
