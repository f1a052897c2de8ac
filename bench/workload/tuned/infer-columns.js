// Flattens nested records to dotted paths and describes the column that each path would make.
function* leaves(value, path = []) {
  if (Array.isArray(value)) {
    for (const element of value) yield* leaves(element, [...path, '[]']);
  } else if (value !== null && typeof value === 'object') {
    for (const [key, child] of Object.entries(value)) yield* leaves(child, [...path, key]);
  } else {
    yield [path.join('.'), value];
  }
}

const typeOf = value => {
  if (value === null) return 'null';
  if (typeof value === 'number') return Number.isInteger(value) ? 'integer' : 'number';
  return typeof value;
};

const columns = new Map();
for (const record of input.orders) {
  for (const [path, value] of leaves(record)) {
    if (!columns.has(path)) columns.set(path, { types: new Set(), values: new Set(), count: 0 });
    const column = columns.get(path);
    column.types.add(typeOf(value));
    column.values.add(value);
    column.count += 1;
  }
}

return {
  columns: Array.from(columns, ([path, { types, values, count }]) => ({
    path,
    type: [...types].sort().join(' | '),
    count,
    distinct: values.size,
    examples: [...values].slice(0, 3),
  })),
};
