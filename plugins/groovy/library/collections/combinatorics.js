// provides: $combinations $permutations $subsequences
// Combinations, permutations and subsequences, in the order in which Groovy makes them.
'use strict';

function $combinations(lists) {
  let results = null;
  for (const items of lists) {
    const earlier = results ?? [[]];
    results = $listOf(items).collectMany$1(item => earlier.collect$1(combination => [...combination, item]));
  }
  return results ?? [];
}

// Moves on to the next arrangement in lexical order, if there is one.
const advance = places => {
  let i = places.length - 2, j = places.length - 1;
  while (i >= 0 && places[i] > places[i + 1]) i--;
  if (i < 0) return null;
  while (places[j] < places[i]) j--;
  places.swap$2(i, j);
  return [...places.slice(0, i + 1), ...places.slice(i + 1).reverse()];
};

function $permutations(source) {
  const items = $listOf(source);
  let places = items.length > 0 ? $listOf(items.getIndices$0()) : $raise('IllegalArgumentException', 'At least one item required');
  return $iterator(() => places !== null, () => {
    const permutation = places.collect$1(at => items[at]);
    places = advance(places);
    return permutation;
  });
}

function $subsequences(items) {
  let results = $hashSet(undefined);
  for (const item of items) results = $addAll($hashSet(undefined), [...results.collect$1(earlier => [...earlier, item]), ...$listOf(results), [item]]);
  return results;
}
