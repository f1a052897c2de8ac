// TimSort, making the very comparisons that Java's makes. Scripts often sort with an order that
// contradicts itself on ties, such as a list for a key, and then each comparison shapes the result.
'use strict';

const MIN_MERGE = 32, MIN_GALLOP = 7;

// Finds the end of the run that starts here, and turns it around if it descends.
const endOfRun = (list, start, compare) => {
  let end = start + 2;
  if (end > list.length) return list.length;
  const descends = compare(list[start + 1], list[start]) < 0;
  while (end < list.length && compare(list[end], list[end - 1]) < 0 === descends) end++;
  for (let low = start, high = end - 1; descends && low < high; low++, high--) {
    const value = list[low];
    list[low] = list[high];
    list[high] = value;
  }
  return end;
};

const insert = (list, start, at, compare) => {
  const value = list[at];
  let low = start, high = at;
  while (low < high) {
    const middle = low + high >> 1;
    if (compare(value, list[middle]) < 0) high = middle;
    else low = middle + 1;
  }
  if (low < at) $moveDown(list, at, low);
};

// How many of some sorted items precede a value. It searches in growing strides from the first or the last.
const gallop = (list, base, count, fromLast, precedes) => {
  const hint = fromLast ? count - 1 : 0, goesUp = precedes(list[base + hint]), most = goesUp ? count - hint : hint + 1;
  let near = 0, far = 1;
  while (far < most && precedes(list[base + hint + (goesUp ? far : -far)]) === goesUp) {
    near = far;
    far = 2 * far + 1;
  }
  if (far > most) far = most;
  let low = goesUp ? hint + near + 1 : hint - far + 1, high = goesUp ? hint + far : hint - near;
  while (low < high) {
    const middle = low + high >> 1;
    if (precedes(list[base + middle])) low = middle + 1;
    else high = middle;
  }
  return high;
};

// Merges two neighbouring runs. The shorter is copied out, and the merge starts from its side. Gives the new patience.
const merge = (list, start, middle, end, compare, patience) => {
  const isUp = middle - start <= end - middle, step = isUp ? 1 : -1;
  const early = isUp ? list.slice(start, middle) : list, late = isUp ? list : list.slice(middle, end);
  // The copied run holds its last item back, since that belongs at the far end.
  const earlyKeeps = isUp ? 1 : 0, lateKeeps = 1 - earlyKeeps;
  let earlyLeft = middle - start, lateLeft = end - middle;
  let i = isUp ? 0 : middle - 1, j = isUp ? middle : lateLeft - 1, to = isUp ? start : end - 1;

  // Each moves some items, and reports whether the merge goes on.
  const takeEarly = count => {
    for (earlyLeft -= count; count > 0; count--, i += step, to += step) list[to] = early[i];
    return earlyLeft > earlyKeeps && lateLeft > lateKeeps;
  };
  const takeLate = count => {
    for (lateLeft -= count; count > 0; count--, j += step, to += step) list[to] = late[j];
    return earlyLeft > earlyKeeps && lateLeft > lateKeeps;
  };
  const stretch = (run, at, left, precedes) => isUp ? gallop(run, at, left, false, precedes) : left - gallop(run, at - left + 1, left, true, precedes);

  merging: for (let goesOn = isUp ? takeLate(1) : takeEarly(1); goesOn;) {
    let earlyWins = 0, lateWins = 0;
    do {
      if (compare(late[j], early[i]) < 0 === isUp) {
        list[to] = late[j];
        j += step;
        lateWins++;
        earlyWins = 0;
        goesOn = --lateLeft > lateKeeps;
      } else {
        list[to] = early[i];
        i += step;
        earlyWins++;
        lateWins = 0;
        goesOn = --earlyLeft > earlyKeeps;
      }
      to += step;
      if (!goesOn) break merging;
    } while (earlyWins + lateWins < patience);
    do {
      if (!takeEarly(earlyWins = stretch(early, i, earlyLeft, item => compare(late[j], item) >= 0)) || !takeLate(1)) break merging;
      if (!takeLate(lateWins = stretch(late, j, lateLeft, item => compare(early[i], item) > 0)) || !takeEarly(1)) break merging;
      patience--;
    } while (earlyWins >= MIN_GALLOP || lateWins >= MIN_GALLOP);
    patience = (patience < 0 ? 0 : patience) + 2;
  }
  if ((isUp ? earlyLeft : lateLeft) === 0) $raise('IllegalArgumentException', 'Comparison method violates its general contract!');
  if (isUp) takeLate(lateLeft);
  takeEarly(earlyLeft);
  takeLate(lateLeft);
  return patience < 1 ? 1 : patience;
};

// Sorts an ArrayList in place.
function $timSort(list, compare) {
  const size = list.length, bounds = [0], length = run => bounds[run + 1] - bounds[run];
  let leastRun = size, remainder = 0, patience = MIN_GALLOP;
  for (; leastRun >= MIN_MERGE; leastRun >>= 1) remainder |= leastRun & 1;
  leastRun += remainder;

  const mergeWithNext = run => {
    const middle = bounds.splice(run + 1, 1)[0];
    const start = bounds[run] + gallop(list, bounds[run], middle - bounds[run], false, item => compare(list[middle], item) >= 0);
    if (start === middle) return;
    const end = middle + gallop(list, middle, bounds[run + 1] - middle, true, item => compare(list[middle - 1], item) > 0);
    if (end > middle) patience = merge(list, start, middle, end, compare, patience);
  };

  for (let start = 0, end; start < size; start = end) {
    for (end = endOfRun(list, start, compare); end < start + leastRun && end < size; end++) insert(list, start, end, compare);
    for (let run = bounds.push(end) - 3; run >= 0; run = bounds.length - 3) {
      const isUnbalanced = run > 0 && length(run - 1) <= length(run) + length(run + 1) || run > 1 && length(run - 2) <= length(run) + length(run - 1);
      if (!isUnbalanced && length(run) > length(run + 1)) break;
      mergeWithNext(isUnbalanced && length(run - 1) < length(run + 1) ? run - 1 : run);
    }
  }
  for (let run = bounds.length - 3; run >= 0; run = bounds.length - 3) mergeWithNext(run > 0 && length(run - 1) < length(run + 1) ? run - 1 : run);
  return list;
}
