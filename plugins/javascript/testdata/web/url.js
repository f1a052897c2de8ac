const url = new URL('../b c/é?q=1 2&q=%zz#frag', 'HTTPS://user:p@ss@Bücher.example:443/x/y/z');
equal(url.href, 'https://user:p%40ss@xn--bcher-kva.example/x/b%20c/%C3%A9?q=1%202&q=%zz#frag');
equal([url.origin, url.port, url.searchParams.getAll('q')], ['https://xn--bcher-kva.example', '', ['1 2', '%zz']]);
equal(['http://0x7f.1/', 'http://[::0:1]:80', 'file:///C|/a/../b', 'mailto:a@b', 'http:\\\\a\\b'].map(text => `${new URL(text)}`),
  ['http://127.0.0.1/', 'http://[::1]/', 'file:///C:/b', 'mailto:a@b', 'http://a/b']);
equal(['blob:https://a.b/1', 'data:,x'].map(text => new URL(text).origin), ['https://a.b', 'null']);
equal([URL.canParse('/a'), URL.canParse('/a', 'http://b'), URL.canParse('http://a', ''), URL.canParse('http://a b')], [false, true, false, false]);
throws(TypeError, () => new URL('nope'), 'Invalid URL');
throws(TypeError, () => { url.href = 'nope'; });

// A URL and its parameters follow each other.
const { searchParams: params } = url;
params.set('q', "a+b~*'é");
params.append('a', '');
equal(url.search, '?q=a%2Bb%7E*%27%C3%A9&a=');
Object.assign(url, { protocol: 'http', username: '', password: '', host: 'h:81', port: 'x', pathname: 'p?', hash: '' });
equal(JSON.stringify(url), '"http://h:81/p%3F?q=a%2Bb%7E*%27%C3%A9&a="');
url.search = 'b=2&a=1&b=1&&c';
params.sort();
equal([[...params], params.size], [[['a', '1'], ['b', '2'], ['b', '1'], ['c', '']], 4]);
params.delete('b', '2');
equal([url.search, params.has('b', '2'), params.get('z')], ['?a=1&b=1&c=', false, null]);
for (const name of [...params.keys()]) params.delete(name);
equal(url.href, 'http://h:81/p%3F');

equal(`${new URLSearchParams({ a: [1, 2], '\uD800': null })}`, 'a=1%2C2&%EF%BF%BD=null');
equal(`${new URLSearchParams(new Map([['x', 'y z']]))}`, 'x=y+z');
equal([...new URLSearchParams('?a=%C3%28&%=%4&b=c=d;e=%41')], [['a', '\uFFFD('], ['%', '%4'], ['b', 'c=d;e=A']]);
equal(new URL('http://a/??b').searchParams.has('?b'), true);
throws(TypeError, () => new URLSearchParams([['a']]));
