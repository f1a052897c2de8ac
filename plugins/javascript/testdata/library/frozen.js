// A frozen array is read as any other, and nothing changes it.
'use strict';

const a = Object.freeze([3, 1, , 2]);
equal([a.at(-1), a.includes(undefined), a.indexOf(1), a.join(), a.slice(1), a.concat(a).length], [2, true, 1, '3,1,,2', [1, , 2], 8]);
equal([[...a], a.map(x => x + 1), [a].flat(), a.toSorted(), JSON.stringify(a)], [[3, 1, undefined, 2], [4, 2, , 3], [3, 1, 2], [1, 2, 3, undefined], '[3,1,null,2]']);

const changes = [
  () => { a[0] = 0; }, () => { a[2] = 0; }, () => { a[4] = 0; }, () => { a.length = 0; }, () => { delete a[0]; }, () => { a.x = 0; },
  () => a.push(0), () => a.pop(), () => a.shift(), () => a.unshift(0), () => a.splice(0, 1), () => a.reverse(), () => a.sort(),
  () => a.fill(0), () => a.copyWithin(0, 1), () => Object.assign(a, [0]), () => Object.defineProperty(a, 0, { value: 0 }),
  () => Array.from.call(function () { return a; }, [0]),
];
for (const again of [Object.freeze, Object.seal, Object.preventExtensions, Object.freeze]) {
  again(a);
  for (const change of changes) throws(TypeError, change);
  equal([a, Object.isFrozen(a)], [[3, 1, , 2], true]);
  equal(Object.getOwnPropertyDescriptor(a, 0), { value: 3, writable: false, enumerable: true, configurable: false });
}
