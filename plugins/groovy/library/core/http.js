// provides: $fetch
// HTTP requests, which the host checks and makes. A call waits for the whole response.
'use strict';

const HttpException = $defineException('toolcrib.HttpException', $type('java.io.IOException'));
$methods(HttpException, { getErrorClass$0() { return this.errorClass; } });

const Response = $defineClass('toolcrib.Response');

const invalid = message => $raise('IllegalArgumentException', message);

const option = (options, name, isValid, what) => {
  const value = options.get$1(name);
  return value == null || isValid(value) ? value : invalid(`The option ${name} of fetch must be ${what}, not a ${$typeName(value)}`);
};

const isMap = value => $isInstance(value, $Map);

const headerList = (headers, type) => {
  const list = [];
  for (const key of headers?.keys$() ?? []) {
    const name = $show(key), value = headers.get$1(key);
    if (value == null) invalid(`The header ${name} has no value`);
    if (name.toLowerCase() === 'content-type') type = undefined;
    list.push(name, $show(value));
  }
  if (type !== undefined) list.push('content-type', type);
  return list;
};

function $fetch(url, options) {
  if (!$isText(url) || !isMap(options)) invalid('fetch takes a URL as text, and a map of options');
  for (const name of options.keys$()) {
    if (!['method', 'headers', 'body', 'json', 'followRedirects'].includes(name)) invalid(`fetch has no option ${$show(name)}: use method, headers, body, json or followRedirects`);
  }
  const text = option(options, 'body', $isText, 'text'), isJSON = options.containsKey$1('json');
  if (isJSON && text != null) invalid('fetch takes body or json, but not both');
  const body = isJSON ? $document(options.get$1('json')) : text == null ? undefined : $show(text);
  const method = $show(option(options, 'method', $isText, 'text') ?? (body === undefined ? 'GET' : 'POST')).toUpperCase();
  if (body !== undefined && (method === 'GET' || method === 'HEAD')) invalid(`A ${method} request cannot have a body`);
  const type = isJSON ? 'application/json' : body === undefined ? undefined : 'text/plain;charset=UTF-8';
  const headers = headerList(option(options, 'headers', isMap, 'a map'), type);
  const isManual = option(options, 'followRedirects', value => typeof value === 'boolean', 'true or false') === false;

  $host('checkRequest', method, headers);
  const id = $host('fetch', method, $show(url), headers, body, isManual);
  $finish(HttpException);
  const response = $new(Response);
  [response.status, response.statusText, response.url, response.redirected, response.headers] = $host('response');
  response.body = $readBytes(id);
  return response;
}

$methods(Response, {
  toString$0() { return `${this.status | 0} ${this.statusText}`; },
  getStatus$0() { return this.status | 0; },
  getStatusText$0() { return this.statusText; },
  isOk$0() { return this.status >= 200 && this.status < 300; },
  getUrl$0() { return this.url; },
  isRedirected$0() { return this.redirected; },
  getHeaders$0() {
    const map = {};
    for (let i = 0; i < this.headers.length; i += 2) {
      const name = this.headers[i], earlier = map.get$1(name);
      map.put$2(name, earlier == null ? this.headers[i + 1] : `${earlier}, ${this.headers[i + 1]}`);
    }
    return map;
  },
  getText$0() {
    if (this.text != null) return this.text;
    let text = '', offset = 0;
    while (offset !== undefined) {
      const piece = $host('bodyText', this.body, offset);
      text += piece[0];
      offset = piece[1];
    }
    return this.text = text;
  },
  getJson$0() { return this.json ??= $type('groovy.json.JsonSlurper').new$0().parseText$1(this.getText$0()); },
});
