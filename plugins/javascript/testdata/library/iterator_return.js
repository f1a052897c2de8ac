// Leaving a loop early calls a return method that the built-in iterators come to inherit.
let closed = 0;
Object.getPrototypeOf(Object.getPrototypeOf([].keys())).return = () => ({ value: closed++ });
const [a] = [1, 2], [b] = 'xy', [c] = new Set([3, 4]);
equal([a, b, c, closed], [1, 'x', 3, 3]);
