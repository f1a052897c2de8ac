// Errors name what went wrong as the source does.
const o = { list: [{}], none: undefined };
throws(TypeError, () => o.list[0].save(), 'o.list[0].save is not a function');
throws(TypeError, () => o.save(...o.list), 'o.save is not a function');
throws(TypeError, () => o?.['save'](), 'o?.save is not a function');
throws(TypeError, () => o.none`text`, 'o.none is not a function');
throws(TypeError, () => new o.Row(), 'o.Row is not a constructor');
throws(TypeError, () => { for (const x of o.none); }, 'o.none is not iterable');
throws(TypeError, () => [...o], 'o is not iterable');
throws(TypeError, () => { const { a } = o.none; }, 'Cannot destructure o.none, as it is undefined');
throws(TypeError, () => { o = null; }, 'Assignment to constant variable.');
throws(ReferenceError, () => { late; let late; }, "Cannot access 'late' before initialization");
throws(TypeError, () => 5n >>> 1n, 'BigInts have no unsigned right shift, use >> instead');
