// Joins orders to their customers and reports each region's revenue by category.
const { customers, orders } = input;
const customerById = new Map(customers.map(customer => [customer.id, customer]));
const round = amount => Math.round(amount * 100) / 100;

const lines = orders
  .filter(({ status }) => !['cancelled', 'refunded'].includes(status))
  .flatMap(({ customerId, items, coupon }) => {
    const { address: { region } = { region: 'unknown' } } = customerById.get(customerId) ?? {};
    const discount = coupon?.percent ?? 0;
    return items.map(item => ({ ...item, customerId, region, net: item.quantity * item.price * (1 - discount / 100) }));
  });

const groupBy = (rows, key) => rows.reduce((groups, row) => {
  (groups[row[key]] ||= []).push(row);
  return groups;
}, {});
const revenue = rows => round(rows.reduce((sum, { net }) => sum + net, 0));

return {
  regions: Object.entries(groupBy(lines, 'region'))
    .map(([region, rows]) => ({
      region,
      revenue: revenue(rows),
      buyers: new Set(rows.map(row => row.customerId)).size,
      categories: Object.fromEntries(Object.entries(groupBy(rows, 'category')).map(([name, group]) => [name, revenue(group)])),
    }))
    .sort((a, b) => b.revenue - a.revenue),
};
