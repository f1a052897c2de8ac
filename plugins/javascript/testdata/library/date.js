const date = new Date(2024, 1, 29, 13, 5);
equal([`${date}`, JSON.stringify(date), date.getTimezoneOffset()], ['Thu Feb 29 2024 13:05:00 GMT+0000 (Coordinated Universal Time)', '"2024-02-29T13:05:00.000Z"', 0]);
equal([Object.prototype.toString.call(date), typeof Date(), +new Date(date), date - 0, typeof (date + 0)], ['[object Date]', 'string', 1709211900000, 1709211900000, 'string']);
equal(Math.abs(Date.now() - new Date()) < 60_000, true);

const invalid = new Date('31/12/2024');
equal([`${invalid}`, invalid.toJSON(), invalid.getDay(), invalid.setDate(1), invalid.toLocaleString(), +new Date(8.64e15 + 1)], ['Invalid Date', null, NaN, NaN, 'Invalid Date', NaN]);
throws(RangeError, () => invalid.toISOString(), 'Invalid time value');
throws(TypeError, () => Date.prototype.getTime(), 'this is not a Date object.');

class Deadline extends Date {
  get isLeapDay() { return this.getMonth() === 1 && this.getDate() === 29; }
}
equal(new Deadline('Feb 29, 2024').isLeapDay, true);
equal([date.getYear(), date.setYear(99), date.toGMTString()], [124, 920293500000, 'Mon, 01 Mar 1999 13:05:00 GMT']);
