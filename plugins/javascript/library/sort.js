// Sorting arrays, with $mergeSort.
'use strict';

const compareAsText = (later, earlier) => (`${later}` < `${earlier}` ? -1 : 0);

// Gives the elements of an array-like in order, with undefined last.
const sorted = (array, length, compare, skipsHoles) => {
  let list = $copyPart(array, 0, length), missing = 0;
  if (list === undefined) {
    list = [];
    for (let i = 0; i < length; i++) {
      if (skipsHoles && !(i in array)) continue;
      const value = array[i];
      if (value === undefined) missing++;
      else $append(list, value);
    }
  }
  if (compare !== undefined || !$sortAsText(list)) $mergeSort(list, 0, list.length, compare ?? compareAsText);
  for (; missing > 0; missing--) $append(list, undefined);
  return list;
};

const requireNoComparator = compare => {
  if (compare !== undefined) throw new $TypeError('The comparison function must be either a function or undefined');
};

$define($ArrayPrototype, {
  sort(compare) {
    if (typeof compare !== 'function') requireNoComparator(compare);
    let array = this, length = $direct(array).length;
    if (length === undefined) length = $toLength((array = $arrayLike(array, 'sort')).length);
    const list = sorted(array, length, compare, true);
    let i = 0;
    for (const count = list.length; i < count; i++) array[i] = list[i];
    for (; i < length; i++) delete array[i];
    return array;
  },
  toSorted(compare) {
    if (typeof compare !== 'function') requireNoComparator(compare);
    const array = $arrayLike(this, 'toSorted'), length = $toLength(array.length);
    if (length > 4294967295) throw new $RangeError('Invalid array length');
    return sorted(array, length, compare, false);
  },
});
