// provides: DataView $DataView
'use strict';

const OFFSET = 1, BUFFER = 2, LENGTH = 3, TYPE = 4; // what $view tells
const DATA_VIEW = 12;
$ArrayBuffer;

const requireView = value => {
  if ($view(value, TYPE) === DATA_VIEW) return value;
  throw new $TypeError(`This method needs a DataView, not ${$describe(value)}`);
};

const $DataView = $globalViewClass(class DataView extends null {
  constructor(buffer, offset = 0, length = undefined) {
    if (!$isBuffer(buffer)) throw new $TypeError('First argument to DataView constructor must be an ArrayBuffer');
    offset = $toSize(offset, 'offset');
    const room = $view($requireAttached(buffer), LENGTH) - offset;
    if (room < 0) throw new $RangeError(`Start offset ${offset} is outside the bounds of the buffer`);
    length = length === undefined ? room : $toSize(length, 'DataView length');
    if (length > room) throw new $RangeError(`Invalid DataView length ${length}`);
    return $newView($prototypeFrom(new.target, DataView.prototype), DATA_VIEW, length, $requireAttached(buffer), offset);
  }

  get buffer() { return $view(requireView(this), BUFFER); }
  get byteLength() { return $view($requireAttached(requireView(this)), LENGTH); }
  get byteOffset() { return $view($requireAttached(requireView(this)), OFFSET); }
});

function $accessSlowly(method, type, writes, view, offset, value, littleEndian) {
  requireView(view);
  offset = $toSize(offset, 'offset');
  if (writes) value = $toElement(type, value);
  if (offset + $elementSize(type) > $view($requireAttached(view), LENGTH)) throw new $RangeError('Offset is outside the bounds of the DataView');
  return $call(method, view, offset | 0, value, littleEndian);
}

const WRITING = 16;
const method = (name, length, variant) => $putOwn($DataView.prototype, name, 5, $variant($access, name, length, variant));

for (let type = 0; type < $elementNames.length; type++) {
  if ($elementNames[type] === 'Uint8Clamped') continue;
  method(`get${$elementNames[type]}`, 1, type);
  method(`set${$elementNames[type]}`, 2, type | WRITING);
}
