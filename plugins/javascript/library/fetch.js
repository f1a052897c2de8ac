// provides: fetch Request Response
// HTTP requests, which the host checks and makes. A body arrives whole, with its response.
'use strict';

const UINT8 = 1, TYPE = 4; // what $view tells
const HREF = 0, USERNAME = 3, PASSWORD = 4; // of a parsed URL
$ArrayBuffer;

let contentOf, send, receive; // the classes define these, to reach their private fields

// A message's content is null, or the state that its body is in.
const newContent = buffer => ({ buffer, used: false, stream: undefined });

const consume = content => {
  if (content === null) return $newBuffer(0);
  if (content.used) throw new $TypeError('Body is unusable: Body has already been read');
  const { buffer } = content;
  content.used = true;
  content.buffer = undefined;
  return buffer;
};

const copyContent = content => {
  if (content?.used) throw new $TypeError('Body has already been consumed');
  return content && newContent($joinBytes([content.buffer]));
};

// Makes content of a body, and adds its type to a list of headers that has none.
const extract = (body, headers) => {
  if (body == null) return null;
  if ($view(body, TYPE) !== undefined) return newContent($joinBytes([body]));
  if ($isObject(body) && body[$Symbol.asyncIterator] != null) throw new $TypeError('A stream is not supported as a body');
  const isForm = $isObject(body) && body instanceof $URLSearchParams;
  setType(headers, isForm ? 'application/x-www-form-urlencoded;charset=UTF-8' : 'text/plain;charset=UTF-8');
  return newContent($encodeText(`${body}`));
};

const setType = (headers, type) => {
  for (let i = 0; i < headers.length; i += 2) if (headers[i] === 'content-type') return;
  $append(headers, 'content-type');
  $append(headers, type);
};

// Headers stay a list until a script asks for them, which most never do.
const toList = init => init === undefined ? [] : $listHeaders(new $Headers(init));

const fromList = list => {
  const pairs = [];
  for (let i = 0; i < list.length; i += 2) $append(pairs, [list[i], list[i + 1]]);
  return new $Headers(pairs);
};

const options = init => {
  if (init != null && !$isObject(init)) throw new $TypeError(`${$describe(init)} is not an object of options`);
  return init ?? $create(null);
};

// As much of a ReadableStream as reading takes. It has one chunk.
const streamOf = content => {
  const read = async () => {
    const buffer = content.used ? $newBuffer(0) : consume(content);
    return $byteLength(buffer) > 0 ? { value: new $typedArrays[UINT8](buffer), done: false } : { value: undefined, done: true };
  };
  const cancel = async () => { await read(); };
  const open = () => {
    if (content.used) consume(content);
    return { read, next: read, cancel, releaseLock() {} };
  };
  return { getReader: open, [$Symbol.asyncIterator]: open, cancel };
};

class Body {
  #content;

  constructor(content) { this.#content = content; }

  get body() { return this.#content && (this.#content.stream ??= streamOf(this.#content)); }
  get bodyUsed() { return !!this.#content?.used; }

  async arrayBuffer() { return consume(this.#content); }
  async bytes() { return new $typedArrays[UINT8](consume(this.#content)); }
  async text() { return $decodeText(consume(this.#content)); }
  async blob() { throw new $TypeError('Blobs are not supported: use bytes() or arrayBuffer()'); }
  async formData() { throw new $TypeError('FormData is not supported: use new URLSearchParams(await body.text())'); }

  async json() {
    const buffer = consume(this.#content);
    return $parseBody($host('isUTF8', buffer) ? buffer : $encodeText($decodeText(buffer)));
  }

  static {
    contentOf = body => body.#content;
  }
}

const parseURL = url => {
  const parts = $host('parseURL', url);
  if (parts === undefined) throw new $TypeError(`Failed to parse URL from ${url}`);
  return parts;
};

const Request = $globalClass(class Request extends Body {
  #url; #method; #redirect; #signal;
  #list; #headers;

  constructor(input, init = undefined) {
    const base = $isObject(input) && #url in input ? input : undefined;
    const parts = base === undefined ? parseURL(`${input}`) : undefined;
    if (parts?.[USERNAME] || parts?.[PASSWORD]) throw new $TypeError('Request cannot be constructed from a URL that includes credentials');
    const { body, headers, integrity, method, redirect, signal } = options(init);
    if (integrity) throw new $TypeError('The option integrity is not supported');

    const list = headers === undefined && base !== undefined ? base.#listed() : toList(headers);
    const verb = method === undefined ? base?.#method ?? 'GET' : $host('method', `${method}`);
    const inherited = body == null && base !== undefined ? contentOf(base) : null;
    if ((body != null || inherited !== null) && (verb === 'GET' || verb === 'HEAD')) {
      throw new $TypeError('Request with GET/HEAD method cannot have body.');
    }
    super(inherited === null ? extract(body, list) : newContent(consume(inherited)));

    this.#url = base?.#url ?? parts[HREF];
    this.#method = verb;
    this.#list = list;
    this.#redirect = redirect === undefined ? base?.#redirect ?? 'follow' : `${redirect}`;
    if (this.#redirect !== 'follow' && this.#redirect !== 'manual' && this.#redirect !== 'error') {
      throw new $TypeError(`${this.#redirect} is not a way to redirect: use follow, manual or error`);
    }
    this.#signal = signal === undefined ? base?.#signal : signal ?? undefined;
    if (this.#signal !== undefined) $onAbort(this.#signal, () => {})(); // throws for anything else
  }

  get url() { return this.#url; }
  get method() { return this.#method; }
  get redirect() { return this.#redirect; }
  get headers() { return this.#headers ??= fromList(this.#list); }
  get signal() { return this.#signal ??= new $AbortController().signal; }

  clone() { return new Request(this, { __proto__: null, body: copyContent(contentOf(this))?.buffer }); }

  #listed() { return this.#headers === undefined ? $copyPart(this.#list, 0, this.#list.length) : $listHeaders(this.#headers); }

  static {
    send = (request, resolve, reject) => {
      let id, aborted = false;
      const release = request.#signal && $onAbort(request.#signal, reason => {
        aborted = true;
        if (id !== undefined) $host('abort', id);
        reject(reason);
      });
      if (aborted) return;
      const content = contentOf(request), error = new $TypeError(); // made now, while the script's place is on the stack
      id = $host('fetch', request.#method, request.#url, request.#listed(), content && consume(content), request.#redirect !== 'follow');
      $whenDone(id, failure => {
        release?.();
        if (aborted) return;
        if (failure !== undefined) throw $define(error, { message: `fetch failed: ${failure[0]}`, class: failure[1] });
        const head = $host('response');
        if (request.#redirect === 'error' && isRedirect(head[0])) throw $define(error, { message: 'fetch failed: unexpected redirect' });
        resolve(receive(head, request.#method === 'HEAD' || hasNoBody(head[0]) ? null : newContent($adoptBytes($readBytes(id)))));
      }, reject);
    };
  }
});

const isRedirect = status => status === 301 || status === 302 || status === 303 || status === 307 || status === 308;
const hasNoBody = status => status === 204 || status === 205 || status === 304;

const permit = $create(null); // in place of a body, it lets this file make a response of any parts

$globalClass(class Response extends Body {
  #type = 'default'; #url = ''; #redirected = false;
  #status = 200; #statusText = '';
  #list; #headers;

  constructor(body = null, init = undefined) {
    if (body === permit) {
      super(init);
      return;
    }
    const { headers, status = 200, statusText = '' } = options(init);
    const list = toList(headers), code = status & 0xffff;
    if (code < 200 || code > 599) throw new $RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    if (body !== null && hasNoBody(code)) throw new $TypeError(`A response with the status ${code} cannot have a body`);
    super(extract(body, list));
    this.#status = code;
    this.#statusText = `${statusText}`;
    this.#list = list;
  }

  get status() { return this.#status; }
  get statusText() { return this.#statusText; }
  get ok() { return this.#status >= 200 && this.#status < 300; }
  get url() { return this.#url; }
  get redirected() { return this.#redirected; }
  get type() { return this.#type; }
  get headers() { return this.#headers ??= this.#type === 'default' ? fromList(this.#list) : $receivedHeaders(this.#list); }

  clone() {
    const list = this.#headers === undefined ? this.#list : $listHeaders(this.#headers);
    return receive([this.#status, this.#statusText, this.#url, this.#redirected, list], copyContent(contentOf(this)), this.#type);
  }

  static error() { return receive([0, '', '', false, []], null, 'error'); }

  static redirect(url, status = 302) {
    const location = parseURL(`${url}`)[HREF];
    if (!isRedirect(status = +status)) throw new $RangeError(`Invalid status code ${status}`);
    return receive([status, '', '', false, ['location', location]], null, 'default');
  }

  static json(value, init = undefined) {
    const text = $stringify(value, undefined, '', 1);
    if (text === undefined) throw new $TypeError('Value is not JSON serializable');
    const response = new Response($adoptBytes(text), init);
    setType(response.#list, 'application/json');
    return response;
  }

  static {
    receive = (head, content, type = 'basic') => {
      const response = new Response(permit, content);
      response.#status = head[0];
      response.#statusText = head[1];
      response.#url = head[2];
      response.#redirected = head[3];
      response.#list = head[4];
      response.#type = type;
      return response;
    };
  }
});

$define($globalThis, {
  fetch(input, init = undefined) {
    return new $Promise((resolve, reject) => send(new Request(input, init), resolve, reject));
  },
});
