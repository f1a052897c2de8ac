// The VM agrees with the host, which takes any text that has a letter beyond Latin-1.
const agrees = s => equal([`${s.toLowerCase()} ж`, `${s.toUpperCase()} Ж`], [`${s} Ж`.toLowerCase(), `${s} ж`.toUpperCase()]);
for (let code = 0; code < 256; code++) agrees('aZ'.repeat(code % 5) + String.fromCharCode(code) + (code % 7 ? '' : '€A😀'));
for (const edge of ['\u1ffc', '\u2126', '\u2183', '\u24b6', '\u2c00', '\u2d2d', '\ua640', '\uabbf', '\u{1e900}', '\ufb00', '\uff21', '\u4141\u6161é']) agrees(edge);
equal(['straße µÿ'.toUpperCase(), 'ÀÉ×Þ'.toLowerCase(), 'İ𐐀'.toLowerCase(), 'ﬁŉᾳ'.toUpperCase()], ['STRASSE ΜŸ', 'àé×þ', 'i̇𐐨', 'FIʼNΑΙ']);
equal('Σ ΑΣ ΑΣΑ Α.Σ. ΑΣ\'Α'.toLowerCase(), 'σ ας ασα α.ς. ασ\'α');
equal(['A\ud800B\ufffd'.toLowerCase(), 'a\udc00b'.toUpperCase(), 'e\u0301\ud800e\u0301'.normalize()], ['a\ud800b\ufffd', 'A\udc00B', 'é\ud800é']);
equal(['é'.normalize('NFD'), 'ﬁ'.normalize('NFKC'), '한'.normalize('NFKD').length], ['e\u0301', 'fi', 3]);
throws(RangeError, () => 'a'.normalize('nfc'));

equal([encodeURIComponent('a b/é😀!'), encodeURI('/a b?c=[d]#%')], ['a%20b%2F%C3%A9%F0%9F%98%80!', '/a%20b?c=%5Bd%5D#%25']);
equal([decodeURIComponent('%2f%c3%a9+\ud800%00'), decodeURI('%2f%41%23')], ['/é+\ud800\0', '%2fA%23']);
for (const bad of ['%', '%4', '%+1', '%C3', '%C3a', '%C0%80', '%ED%A0%80', '%F4%90%80%80', '%80']) throws(URIError, () => decodeURIComponent(bad), 'URI malformed');
throws(URIError, () => encodeURI('\ud800'), 'URI malformed');
equal([escape('a é€+\ud800'), unescape('%41%u20ac%u12%zz%uD83D%uDE00%')], ['a%20%E9%u20AC+%uD800', 'A€%u12%zz😀%']);

// The host takes a long text in pieces, which may end anywhere in a repeated part.
const long = (convert, part, want) => {
  const count = 33000 / part.length | 0;
  for (let shift = 0; shift < part.length; shift++) {
    const start = '1'.repeat(shift);
    if (convert(start + part.repeat(count)) !== start + want.repeat(count)) throw new Error(`${show(part)} goes wrong after ${shift} units`);
  }
};
long(s => s.toLowerCase(), 'ΑΣΣ.Σ. 𐐀', 'ασσ.ς. 𐐨');
long(s => s.toUpperCase(), 'ß𐐨', 'SS𐐀');
long(s => s.normalize(), 'e\u0323\u0302\u1112\u1161\u11ab', 'ệ한');
long(encodeURIComponent, '😀', '%F0%9F%98%80');
long(decodeURIComponent, '%F0%9F%98%80é', '😀é');
long(unescape, '%u20AC%', '€%');
equal('Σ'.repeat(70000).toLowerCase() === `${'σ'.repeat(69999)}ς`, true);
equal(`Α${'.'.repeat(70000)}Σ`.toLowerCase().at(-1), 'ς');
