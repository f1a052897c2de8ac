// provides: $getObjectKey $containsObjectKey $removeObjectKey
// Looking an object up among a record's strings. Only one that has equalText$ equals a string and has its hash.
'use strict';

const textOf = key => $method(key, 'equalText$') === undefined ? null : key.equalText$();

function $getObjectKey(key) { return this.get$1(textOf(key)); }
function $containsObjectKey(key) { return this.containsKey$1(textOf(key)); }
function $removeObjectKey(key) { return this.remove$1(textOf(key)); }
