// provides: encodeURI encodeURIComponent decodeURI decodeURIComponent escape unescape
'use strict';

const RESERVED = ';/?:@&=+$,#';

$define($globalThis, {
  encodeURI(uri) { return $convertText('encodeURI', `${uri}`, RESERVED); },
  encodeURIComponent(component) { return $convertText('encodeURI', `${component}`, ''); },
  decodeURI(uri) { return $convertText('decodeURI', `${uri}`, RESERVED); },
  decodeURIComponent(component) { return $convertText('decodeURI', `${component}`, ''); },
  escape(text) { return $convertText('escape', `${text}`); },
  unescape(text) { return $convertText('unescape', `${text}`); },
});
