// provides: $getAttribute $setAttribute $spreadAttribute
// The operator .@, which reads the attributes of XML. On anything else it would bypass a getter.
'use strict';

const withAttributes = target => $method(target, 'readAttribute$') === undefined ? $refuse(`The operator .@ on a ${$typeName(target)}`) : target;

function $getAttribute(target, name) { return withAttributes(target).readAttribute$(name); }
function $setAttribute(target, name, value) { withAttributes(target).writeAttribute$(value, name); }

function $spreadAttribute(items, name) {
  return items == null ? null : $listOf(items).collect$1(item => item == null ? null : $getAttribute(item, name));
}
