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

const checkBounds = (view, offset, size) => {
  if (offset + size <= $view(view, LENGTH)) return view;
  $requireAttached(view);
  throw new $RangeError('Offset is outside the bounds of the DataView');
};

const defineAccess = (name, type, size) => $define($DataView.prototype, {
  [`get${name}`](offset, littleEndian = false) {
    requireView(this);
    offset = $toSize(offset, 'offset');
    return $access(checkBounds(this, offset, size), offset, type, !!littleEndian);
  },
  [`set${name}`](offset, value, littleEndian = false) {
    requireView(this);
    offset = $toSize(offset, 'offset');
    value = $toElement(type, value);
    $access(checkBounds(this, offset, size), offset, type, !!littleEndian, value);
  },
});

for (let type = 0; type < $elementNames.length; type++) {
  if ($elementNames[type] !== 'Uint8Clamped') defineAccess($elementNames[type], type, $elementSize(type));
}
