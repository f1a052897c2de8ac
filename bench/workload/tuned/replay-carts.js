// Replays shopping events through an immutable reducer, with undo, to find each cart's final state.
const EMPTY = { items: [], meta: { version: 0, coupon: null } };

function reducer(cart, { type, ...event }) {
  const next = changes => ({ ...cart, ...changes, meta: { ...cart.meta, ...changes.meta, version: cart.meta.version + 1 } });
  switch (type) {
    case 'add': {
      const { sku, price, quantity = 1 } = event;
      return next({
        items: cart.items.some(item => item.sku === sku)
          ? cart.items.map(item => (item.sku === sku ? { ...item, quantity: item.quantity + quantity } : item))
          : [...cart.items, { sku, price, quantity }],
      });
    }
    case 'remove':
      return next({ items: cart.items.filter(item => item.sku !== event.sku) });
    case 'coupon':
      return next({ meta: { coupon: event.code } });
    default:
      return cart;
  }
}

const undoable = reduce => ({ past, present }, event) => {
  if (event.type !== 'undo') return { past: [present, ...past].slice(0, 10), present: reduce(present, event) };
  const [previous = present, ...earlier] = past;
  return { past: earlier, present: previous };
};

return {
  carts: input.sessions.map(({ id, events }) => {
    const { present } = events.reduce(undoable(reducer), { past: [], present: JSON.parse(JSON.stringify(EMPTY)) });
    const cents = present.items.reduce((sum, { price, quantity }) => sum + Math.round(price * 100) * quantity, 0);
    return Object.assign({ id, total: cents / 100, skus: present.items.map(item => item.sku) }, present.meta);
  }),
};
