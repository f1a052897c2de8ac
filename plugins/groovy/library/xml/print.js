// provides: $XmlNodePrinter
// XmlNodePrinter, which writes a Node.
'use strict';

const $XmlNodePrinter = $defineClass('groovy.xml.XmlNodePrinter');

const indenting = (out, indent) => $IndentPrinter.new$2($argument(out, $PrintWriter), indent);

const printerOf = (out, quote) => {
  const printer = $new($XmlNodePrinter);
  printer.out = out;
  printer.setQuote$1(quote);
  return printer;
};

$statics($XmlNodePrinter, {
  new$0() { return printerOf($IndentPrinter.new$0(), '"'); },
  new$1(out) { return printerOf($classOf(out) === $IndentPrinter ? out : indenting(out, '  '), '"'); },
  new$2(out, text) { return $classOf(out) === $IndentPrinter ? printerOf(out, text) : printerOf(indenting(out, text), '"'); },
  new$3(out, indent, quote) { return printerOf(indenting(out, indent), quote); },
});

const nameOf = (printer, name) => $classOf(name) !== $QName ? $textArgument(name) : printer.namespaceAware ? name.getQualifiedName$0() : name.local;

// Declares the namespace of a name, unless it is among the uris in scope.
const declaration = (printer, name, scope) => {
  if (!printer.namespaceAware || $classOf(name) !== $QName || scope.uris[name.prefix] === name.uri) return '';
  if (scope.uris === scope.around) scope.uris = $create(scope.around);
  scope.uris[name.prefix] = name.uri;
  return ` xmlns${name.prefix && `:${name.prefix}`}=${printer.quote}${name.uri}${printer.quote}`;
};

const startOf = (printer, node, scope) => {
  let text = `<${nameOf(printer, node.name)}${declaration(printer, node.name, scope)}`;
  for (const entry of node.attributes) {
    const key = entry.getKey$0(), quote = printer.quote;
    const value = $escapeText($show(entry.getValue$0())).replaceAll('\n', '&#10;').replaceAll('\r', '&#13;').replaceAll(quote, quote === '"' ? '&quot;' : '&apos;');
    text += ` ${nameOf(printer, key)}=${quote}${value}${quote}${declaration(printer, key, scope)}`;
  }
  return text;
};

const printNode = (printer, node, uris) => {
  const { out, preserveWhitespace } = printer, scope = $create(null), children = node.children$0(), name = nameOf(printer, node.name);
  const isNode = child => $classOf(child) === $Node, isInline = preserveWhitespace && !children.any$1(isNode);
  const line = (text, starts, ends) => {
    if (starts) out.printIndent$0();
    out.print$1(text);
    if (ends) out.println$0();
  };
  scope.uris = scope.around = uris;
  const start = startOf(printer, node, scope);
  if (children.isEmpty$0() && node.value != null) return line(start + (printer.expandEmptyElements ? `></${name}>` : '/>'), true, true);
  line(`${start}>`, true, !isInline);
  out.level++;
  for (const child of node.value == null ? [null] : children) {
    if (isNode(child)) printNode(printer, $isList(node.value) ? child : $refuseArgument(child), scope.uris);
    else line($escapeText($show(child)), !preserveWhitespace, !preserveWhitespace);
  }
  out.level--;
  line(`</${name}${declaration(printer, node.name, scope)}>`, !isInline, true);
};

$flags($XmlNodePrinter, { namespaceAware: true, preserveWhitespace: false, expandEmptyElements: false });
$methods($XmlNodePrinter, {
  getQuote$0() { return this.quote; },
  setQuote$1(quote) { this.quote = quote === '"' || quote === "'" ? quote : $refuse('This quote for attributes'); },
  print$1(node) {
    printNode(this, $argument(node, $Node), $create(null));
    this.out.flush$0();
  },
});
