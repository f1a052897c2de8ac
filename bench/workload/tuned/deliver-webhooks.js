// Sends each event through a chain of middleware to an unreliable endpoint, with retries, a batch at a time.
class HttpError extends Error {
  constructor(status) {
    super(`HTTP ${status}`);
    this.name = 'HttpError';
    this.status = status;
  }
}

const withSignature = next => async request =>
  next({ ...request, headers: { ...request.headers, 'x-signature': `${request.id}.${request.body.length.toString(36)}` } });

const withRetries = attempts => next => async request => {
  for (let attempt = 0; ; attempt++) {
    try {
      return { ...(await next({ ...request, attempt })), attempts: attempt + 1 };
    } catch (error) {
      if (error.status < 500 || attempt + 1 === attempts) throw error;
    }
  }
};

let requests = 0;
const withCounting = next => request => next(request).finally(() => requests++);

async function endpoint({ statuses, attempt, headers }) {
  const status = await Promise.resolve(statuses[attempt]);
  if (status >= 400) throw new HttpError(status);
  return { status, receipt: headers['x-signature'] };
}

const send = [withSignature, withRetries(3), withCounting].reduceRight((next, wrap) => wrap(next), endpoint);

const delivered = [];
const failed = [];
for (let i = 0; i < input.events.length; i += input.batchSize) {
  const batch = input.events.slice(i, i + input.batchSize);
  const outcomes = await Promise.allSettled(batch.map(({ id, payload, statuses }) => send({ id, statuses, body: JSON.stringify(payload) })));
  outcomes.forEach(({ status, value, reason }, j) => {
    if (status === 'fulfilled') delivered.push(value);
    else failed.push({ id: batch[j].id, error: `${reason.name}: ${reason.message}` });
  });
}
return { requests, delivered, failed };
