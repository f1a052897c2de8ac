// Compares two snapshots of a catalogue and lists what was added, removed and changed.
const index = products => Object.fromEntries(products.map(({ sku, ...rest }) => [sku, rest]));
const before = index(input.before);
const after = index(input.after);

const added = Object.keys(after).filter(sku => !(sku in before));
const removed = Object.keys(before).filter(sku => !(sku in after));
const changed = [];

for (const sku in after) {
  if (!before.hasOwnProperty(sku)) continue;
  const fields = new Set([...Object.keys(before[sku]), ...Object.keys(after[sku])]);
  const changes = {};
  fields.forEach(field => {
    const [from, to] = [before[sku][field], after[sku][field]];
    if (JSON.stringify(from) !== JSON.stringify(to)) changes[field] = { from, to };
  });
  if (Object.keys(changes).length > 0) changed.push({ sku, changes });
}

const value = snapshot => Object.values(snapshot).reduce((sum, p) => sum + p.stock * p.price, 0);
return {
  added,
  removed,
  changed,
  summary: `${added.length} added, ${removed.length} removed, ${changed.length} changed`,
  valueChange: Number((value(after) - value(before)).toFixed(2)),
};
