// provides: $XPath
// XPath 1.0: its grammar, and javax.xml.xpath. An expression becomes a function of a node, its position and the count of nodes.
'use strict';

const NAME = '[\\p{L}_][\\p{L}\\d_.-]*+', TOKEN = `\\s*+("[^"]*"|'[^']*'|\\d+\\.?\\d*|\\.\\d+|${NAME}(?::(?:${NAME}|\\*))?|//|::|\\.\\.|[!<>]=|\\S)`;
const LEVELS = [['or'], ['and'], ['=', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', 'div', 'mod']];
const NODE_TYPES = ['node', 'text', 'comment', 'processing-instruction'];

// Past these, the JDK's own limits may apply.
const MOST_TOKENS = 200, MOST_OPERATORS = 100, MOST_GROUPS = 10;

const fits = (token, pattern) => token !== undefined && $matchesWhole($regex(pattern), token) !== null;

const compile = (source, uriOf) => {
  const tokens = $findAll($regex(TOKEN), source, match => match[1]), refuse = () => $refuse(`The XPath expression ${source.slice(0, 100)}`);
  let at = 0, groups = 0;
  if (tokens.length > MOST_TOKENS || tokens.count$1(token => fits(token, `[^\\w'")\\],]+|and|or|div|mod`)) > MOST_OPERATORS) refuse();

  const take = token => tokens[at] === token && ++at > 0;
  const expect = token => take(token) || refuse();

  const predicates = () => {
    const found = [];
    for (; take('['); expect(']')) found.push(binary(0));
    return found;
  };

  const step = () => {
    if (take('.')) return $xpath.step('self', 'node()', []);
    if (take('..')) return $xpath.step('parent', 'node()', []);
    const followsAny = tokens[at - 1] === '//', axis = take('@') ? 'attribute' : tokens[at + 1] === '::' ? tokens[(at += 2) - 2] : 'child';
    let name = fits(tokens[at], '\\*|[\\p{L}_].*') ? tokens[at++] : refuse();
    if (take('(')) name = NODE_TYPES.includes(name) && expect(')') ? `${name}()` : refuse();
    if (name === 'text()' && (followsAny || axis.startsWith('descendant'))) name = 'deep text()';
    return $xpath.step(axis, name, predicates(), name.includes(':') ? uriOf(name.split(':')[0]) : '');
  };

  const steps = start => {
    while (tokens[at] === '/' || tokens[at] === '//') {
      if (tokens[at++] === '//') start = $xpath.path(start, $xpath.step('descendant-or-self', 'node()', []));
      start = $xpath.path(start, step());
    }
    return start;
  };

  const primary = () => {
    const token = tokens[at++], args = [];
    if (fits(token, '[\\d.]+')) return () => $xpath.number(token);
    if (token !== '(' && !take('(')) return () => token.slice(1, -1);
    if (token === '(' && ++groups > MOST_GROUPS) refuse();
    if (tokens[at] !== ')') {
      do args.push(binary(0));
      while (take(','));
    }
    expect(')');
    return token !== '(' ? $xpath.call(token, args) : args.length === 1 ? args[0] : refuse();
  };

  const path = () => {
    const token = tokens[at];
    if (token === '/' && !fits(tokens[at + 1], '[*@.\\p{L}_].*')) return at++, $xpath.root;
    if (token === '/' || token === '//') return steps($xpath.root);
    const isCall = tokens[at + 1] === '(' && fits(token, NAME) && !NODE_TYPES.includes(token);
    if (isCall || fits(token, `(?s)\\(|\\.?\\d.*|["'].+`)) return steps($xpath.filter(primary(), predicates()));
    return steps($xpath.path(node => [node], step()));
  };

  const unary = () => {
    if (take('-')) return $xpath.operation('*', () => -1, tokens[at] === '-' ? refuse() : unary());
    let left = path();
    while (take('|')) left = $xpath.operation('|', left, path());
    return left;
  };

  const binary = level => {
    if (level === LEVELS.length) return unary();
    let left = binary(level + 1);
    while (LEVELS[level].includes(tokens[at])) left = $xpath.operation(tokens[at++], left, binary(level + 1));
    return left;
  };

  const whole = binary(0);
  return at === tokens.length ? whole : refuse();
};

const $XPath = $defineInterface('javax.xml.xpath.XPath'), Expression = $defineInterface('javax.xml.xpath.XPathExpression');
const NamespaceContext = $defineInterface('javax.xml.namespace.NamespaceContext'), ReturnType = $privateClass('QName', $ObjectClass, {});
$defineException('javax.xml.xpath.XPathExpressionException', $defineException('javax.xml.xpath.XPathException', $type('java.lang.Exception')));

$statics(NamespaceContext, {
  from$(value, how) {
    if (how !== $BY_AS || !$isMap(value)) return undefined;
    const context = $new(this);
    context.getNamespaceURI$1 = $closureArgument(value.get$1('getNamespaceURI'));
    return context;
  },
});

const returning = convert => {
  const type = $new(ReturnType);
  type.convert = convert;
  return type;
};

const Constants = $defineClass('javax.xml.xpath.XPathConstants');

$statics(Constants, {
  $STRING: returning(value => $xpath.string(value)),
  $NUMBER: returning(value => $double($xpath.number(value))),
  $BOOLEAN: returning(value => $xpath.boolean(value)),
  $NODE: returning(value => $xpath.nodes(value)[0]),
  $NODESET: returning(value => $xpath.nodes(value) && $domList(() => value)),
});

$methods($xmlFactory($defineClass('javax.xml.xpath.XPathFactory')), { newXPath$0() { return $new($XPath); } });

$methods($XPath, {
  setNamespaceContext$1(context) { this.context = $argument(context, NamespaceContext); },
  compile$1(source) {
    const expression = $new(Expression);
    const uriOf = prefix => $stringArgument(this.context && $invoke(this.context, 'getNamespaceURI', [prefix]) || $refuse(`The unbound prefix ${prefix} in XPath`));
    expression.run = compile($stringArgument(source), uriOf);
    return expression;
  },
  evaluate$2(source, item) { return this.compile$1(source).evaluate$1(item); },
  evaluate$3(source, item, type) { return this.compile$1(source).evaluate$2(item, type); },
});

$methods(Expression, {
  evaluate$1(item) { return this.evaluate$2(item, Constants.$STRING); },
  evaluate$2(item, type) {
    const node = $classOf(item).name === 'org.xml.sax.InputSource' ? $readDom($xmlText(item), true, true) : $argument(item, $DomNode);
    return $argument(type, ReturnType).convert(this.run(node));
  },
});
