// provides: encodeURI encodeURIComponent decodeURI decodeURIComponent escape unescape
'use strict';

const RESERVED = ';/?:@&=+$,#';

const decode = (text, reserved) => $call($stringIndexOf, text, '%') < 0 ? text : $convertText('decodeURI', text, reserved);

$define($globalThis, {
  encodeURI: $variant($encodeURI, 'encodeURI', 1, 1),
  encodeURIComponent: $variant($encodeURI, 'encodeURIComponent', 1, 0),
  decodeURI(uri) { return decode(`${uri}`, RESERVED); },
  decodeURIComponent(component) { return decode(`${component}`, ''); },
  escape(text) { return $convertText('escape', `${text}`); },
  unescape(text) { return $convertText('unescape', `${text}`); },
});
