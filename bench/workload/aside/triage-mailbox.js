// Parses raw messages, gathers them into threads and pulls out order numbers and amounts.
const ADDRESS = /^(?:"?(?<name>[^"<]*?)"?\s*)?<(?<email>[^>]+)>$/;
const titleCase = text => text.replace(/\b[a-z]/g, letter => letter.toUpperCase());

function parse(raw) {
  const split = raw.indexOf('\r\n\r\n');
  const headers = {};
  for (const line of raw.slice(0, split).replace(/\r\n[ \t]+/g, ' ').split('\r\n')) {
    const [key, ...rest] = line.split(':');
    headers[key.trim().toLowerCase()] = rest.join(':').trim();
  }
  const body = raw.slice(split + 4).split(/\r?\n/).filter(line => !line.startsWith('>')).join(' ');
  return { headers, body };
}

const threads = new Map();
for (const { headers, body } of input.messages.map(parse)) {
  const subject = headers.subject.replace(/^(?:(?:re|fwd?):\s*)+/i, '');
  const { name, email } = headers.from.match(ADDRESS).groups;
  const thread = threads.get(subject) ?? { people: new Set(), orders: [], claimed: 0, urgent: false };
  thread.people.add(`${titleCase(name)} (${email.split('@')[1]})`);
  thread.orders.push(...(body.match(/\bORD-\d{5}\b/g) || []));
  for (const [, amount] of body.matchAll(/\$([\d,]+\.\d{2})/g)) thread.claimed += parseFloat(amount.replaceAll(',', ''));
  thread.urgent ||= /\b(urgent|asap|immediately)\b/i.test(body);
  thread.preview = body.length > 60 ? body.substring(0, 57).trimEnd() + '...' : body;
  threads.set(subject, thread);
}

return {
  threads: [...threads].map(([subject, t]) => ({ ...t, subject, people: [...t.people], claimed: t.claimed.toFixed(2) })),
};
