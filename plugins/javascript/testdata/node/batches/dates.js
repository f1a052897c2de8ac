const PIECES = [
  '2024', '-', '01', '12', '31', '5', '13', '24', '99', 'T', ' ', ' ', ' ', ':', '.', 'Z', '+', '/', ',', 'Jan', 'march', 'Tue', 'GMT', 'EST', 'pm', '(x (y))',
  '0530', '+002024', '2024-03-10', '2024-03-10', ' 10:30', 'T10:30:15', 'T02:30', '.123', 'Jan 5 2024', '1/2/2003',
];
const FIELDS = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];
// The last two are the days on which New York's clocks changed in 2024.
const time = () => pick([sign() * below(8.64e15), below(2e12), -below(5e12), 1710032400000 + below(48) * 18e5, 1730570400000 + below(48) * 18e5]);
const field = () => pick([below(60), below(12), below(3), -below(100), below(3000), 1.7, -0.5, pick([NaN, undefined, 1e9, 2])]);

for (let i = 0; i < input.count; i += 5) {
  for (let j = 0; j < 3; j++) record('parse', [pick(PIECES) + repeated(4, () => pick(PIECES)).join('')], Date.parse);
  record('get', [time()], t => {
    const date = new Date(t);
    return [date, date.toUTCString(), t > 0 && t < 2e12 ? `${date}` : date.toDateString(), date.getDay(), date.getTimezoneOffset(), FIELDS.map(name => date[`get${name}`]())];
  });
  record('set', [time(), `set${pick(['', 'UTC'])}${pick(FIELDS)}`, repeated(4, field)], (t, setter, values) =>
    [new Date(t)[setter](...values), Date.UTC(...values), +new Date(2024, ...values)]);
}
