// The stable sort that every language's library has: short runs by binary insertion, which are then merged.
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
