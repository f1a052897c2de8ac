// The stable sort of arrays: short runs by binary insertion, which are then merged.
//
// Like V8's, it only ever asks whether a later element goes before an earlier one.
// So comparators that never return 0, or never a negative number, give what they give there.
'use strict';

const MAX_RUN = 63;

const sortRun = (list, start, end, compare) => {
  let i = start + 2;
  if (i > end) return;
  const descends = +compare(list[start + 1], list[start]) < 0;
  while (i < end && +compare(list[i], list[i - 1]) < 0 === descends) i++;
  for (let low = start, high = i - 1; descends && low < high; low++, high--) {
    const value = list[low];
    list[low] = list[high];
    list[high] = value;
  }
  for (; i < end; i++) {
    const value = list[i];
    let low = start, high = i;
    do {
      const middle = low + high >> 1;
      if (+compare(value, list[middle]) < 0) high = middle;
      else low = middle + 1;
    } while (low < high);
    if (low < i) $moveDown(list, i, low);
  }
};

// Sorts a part of list, which has no holes.
function $mergeSort(list, start, end, compare) {
  if (end - start <= MAX_RUN) return sortRun(list, start, end, compare);
  let right = start + end >> 1;
  $mergeSort(list, start, right, compare);
  $mergeSort(list, right, end, compare);
  if (!(+compare(list[right], list[right - 1]) < 0)) return;

  const earlier = $copyPart(list, start, right), count = right - start;
  let left = 0, to = start;
  for (let a = earlier[0], b = list[right]; ; to++) {
    if (+compare(b, a) < 0) {
      list[to] = b;
      if (++right === end) break;
      b = list[right];
    } else {
      list[to] = a;
      if (++left === count) return;
      a = earlier[left];
    }
  }
  while (left < count) list[++to] = earlier[left++];
}

// The direction is 1 or -1 if compare is known to order numbers that way, and otherwise 0.
function $sortList(list, compare, direction) {
  if (direction === 0 || !$sortNumbers(list, direction)) $mergeSort(list, 0, list.length, compare);
}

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
  if (compare !== undefined) $sortList(list, compare, $subtraction(compare));
  else if (!$sortAsText(list)) $mergeSort(list, 0, list.length, compareAsText);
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
