// Works out when each support ticket is due, counting only business hours.
const { tickets, holidays, now } = input;
const HOURS_ALLOWED = Object.freeze({ urgent: 4, high: 8, normal: 24, low: 40 });

class BusinessCalendar {
  static OPENS = 9;
  static CLOSES = 17;

  constructor(holidays) {
    this.holidays = new Set(holidays);
  }

  isWorkday(date) {
    const weekday = date.getUTCDay();
    return weekday !== 0 && weekday !== 6 && !this.holidays.has(date.toISOString().slice(0, 10));
  }

  addHours(from, hours) {
    const cursor = new Date(from.getTime());
    let remaining = hours * 3600000;
    for (;;) {
      if (cursor.getUTCHours() < BusinessCalendar.OPENS) cursor.setUTCHours(BusinessCalendar.OPENS, 0, 0, 0);
      if (this.isWorkday(cursor)) {
        const closing = new Date(cursor).setUTCHours(BusinessCalendar.CLOSES, 0, 0, 0);
        const available = Math.max(0, closing - cursor.getTime());
        if (remaining <= available) return new Date(cursor.getTime() + remaining);
        remaining -= available;
      }
      cursor.setUTCHours(24, 0, 0, 0);
    }
  }
}

const calendar = new BusinessCalendar(holidays);
const results = tickets.map(({ id, priority, openedAt, closedAt }) => {
  const due = calendar.addHours(new Date(openedAt), HOURS_ALLOWED[priority]);
  const lateBy = Date.parse(closedAt ?? now) - due;
  return { id, due, breached: lateBy > 0, ...(lateBy > 0 && { lateHours: Math.ceil(lateBy / 3600000) }) };
});

return { tickets: results, breachRate: `${((100 * results.filter(t => t.breached).length) / results.length).toFixed(1)}%` };
