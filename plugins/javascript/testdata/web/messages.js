// Headers, Request and Response, with no network.
const rejects = (errorClass, promise) => promise.then(() => equal('kept', 'broken'), e => equal(e instanceof errorClass, true));

const headers = new Headers({ B: ' 2 ', a: 1, 10: 'x', 9: 'y' });
headers.append('__proto__', 'p');
headers.append('A', 'é');
headers.append('Set-Cookie', 'z=1');
headers.append('set-cookie', 'a=2');
equal([...headers], [['10', 'x'], ['9', 'y'], ['__proto__', 'p'], ['a', '1, é'], ['b', '2'], ['set-cookie', 'z=1'], ['set-cookie', 'a=2']]);
equal([headers.get('set-cookie'), headers.getSetCookie(), headers.get('c'), headers.has('B')], ['z=1, a=2', ['z=1', 'a=2'], null, true]);
headers.delete('SET-COOKIE');
headers.set('a', 3);
equal([...new Headers(headers).values()], ['x', 'y', 'p', '3', '2']);
equal([...new Headers(new Map([['K', 'v']])).keys()], ['k']);
const visited = [];
new Headers([['k', 'v']]).forEach((value, name) => visited.push(name, value));
equal(visited, ['k', 'v']);
for (const init of [null, 'a', [['a']], { 'a b': 1 }, { '': 1 }, { a: 'x\ny' }, { a: '北' }]) throws(TypeError, () => new Headers(init));

const request = new Request('HTTP://Example.com:80/a/../b c?q=é', { method: 'post', body: 'héllo', headers: { 'X-A': 1 } });
equal([request.url, request.method, request.redirect, request.signal.aborted], ['http://example.com/b%20c?q=%C3%A9', 'POST', 'follow', false]);
equal([...request.headers], [['content-type', 'text/plain;charset=UTF-8'], ['x-a', '1']]);
request.headers.set('x-a', 2);
const copy = request.clone(), moved = new Request(request, { method: 'PUT' });
equal([request.bodyUsed, copy.bodyUsed, moved.method, moved.headers.get('x-a')], [true, false, 'PUT', '2']);
equal([await copy.text(), await moved.text()], ['héllo', 'héllo']);
throws(TypeError, () => request.clone());
await rejects(TypeError, copy.text());
for (const init of [{ body: '' }, { method: 'TRACE' }, { method: 'a b' }, { redirect: 'maybe' }, { signal: {} }, 1]) {
  throws(TypeError, () => new Request('http://example.com', init));
}
for (const url of ['/relative', 'http://u:p@example.com']) throws(TypeError, () => new Request(url));

const form = new Response(new URLSearchParams({ a: '1 2' }), { status: 404, statusText: 'Gone' });
equal([form.ok, form.status, form.statusText, form.type, form.url], [false, 404, 'Gone', 'default', '']);
equal([form.headers.get('content-type'), await form.clone().text()], ['application/x-www-form-urlencoded;charset=UTF-8', 'a=1+2']);
const bytes = new Uint8Array([1, 2, 3, 255]), binary = new Response(bytes.subarray(1));
bytes[1] = 0;
equal([binary.headers.has('content-type'), [...new Uint8Array(await binary.arrayBuffer())]], [false, [2, 3, 255]]);
equal(await new Response(new Uint8Array([0x22, 0xE0, 0x80, 0xA2, 0x22])).json(), '\uFFFD\uFFFD\uFFFD');
equal([await new Response('\uFEFF[1]').json(), await new Response('\uFEFFa').text()], [[1], 'a']);
await rejects(SyntaxError, new Response('{').json());
await rejects(SyntaxError, new Response().json());

const json = Response.json({ a: '😀' }, { status: 201 });
equal([json.status, json.headers.get('content-type'), await json.json()], [201, 'application/json', { a: '😀' }]);
equal([Response.error().status, Response.redirect('http://example.com', 301).headers.get('location')], [0, 'http://example.com/']);
throws(TypeError, () => Response.error().headers.set('a', 1));
throws(RangeError, () => new Response('', { status: 99 }));
throws(TypeError, () => new Response('', { status: 204 }));

const empty = new Response();
equal([empty.body, await empty.text(), empty.bodyUsed, `${empty}`], [null, '', false, '[object Response]']);
const streamed = new Response('ab'), reader = streamed.body.getReader();
equal([[...(await reader.read()).value], (await reader.read()).done, streamed.bodyUsed], [[97, 98], true, true]);
for await (const chunk of new Response('c').body) equal([...chunk], [99]);

await rejects(TypeError, fetch('nonsense'));
equal(await fetch('http://127.0.0.1', { signal: AbortSignal.abort('why') }).catch(reason => reason), 'why');
