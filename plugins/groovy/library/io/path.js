// provides: $withoutDots
// java.nio.file.Path as a value, with the syntax of Unix. Nothing here touches a file.
'use strict';

const Path = $defineInterface('java.nio.file.Path', $ObjectClass, [$Comparable]);
const UnixPath = $defineClass('sun.nio.fs.UnixPath', Path);

const pathOf = (isAbsolute, names) => {
  const path = $new(UnixPath);
  $define(path, { isAbsolute, names });
  return path;
};

const parse = text => text === '' || text.includes('\0') ? $refuse('An empty or malformed path') : pathOf(text[0] === '/', text.tokenize$1('/'));
const pathArgument = value => $isText(value) ? parse($show(value)) : $argument(value, Path);
const relative = names => names.length > 0 ? pathOf(false, names) : $refuse('An empty path');
const get = (...parts) => parse(parts.collect$1($textArgument).findAll$0().join('/'));

// Resolves . and .. among the names of a path. Above a root there is only the root.
function $withoutDots(names, hasRoot) {
  const kept = [];
  for (const name of names) {
    if (name === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (name !== '.' && (name !== '..' || !hasRoot)) kept.push(name);
  }
  return kept;
}

$statics($defineClass('java.nio.file.Paths'), { get$any: get });
$statics(Path, { of$any: get });

$methods(Path, {
  toString$0() { return (this.isAbsolute ? '/' : '') + this.names.join('/'); },
  equals$1(other) { return $isInstance(other, Path) && $show(this) === $show(other); },
  compareTo$1(other) { return $show(this).compareTo$1($show($argument(other, Path))); },
  hashCode$0() { return $show(this).matches$1('[\\x00-\\x7F]*') ? $hash($show(this)) : $refuse('The hash of this path'); },
  iterator$0() { return this.names.collect$1(name => relative([name])).iterator$0(); },
  isAbsolute$0() { return this.isAbsolute; },
  getRoot$0() { return this.isAbsolute ? pathOf(true, []) : null; },
  getFileName$0() { return this.names.length > 0 ? relative(this.names.slice(-1)) : null; },
  getParent$0() { return this.names.length > (this.isAbsolute ? 0 : 1) ? pathOf(this.isAbsolute, this.names.slice(0, -1)) : null; },
  getNameCount$0() { return this.names.length; },
  getName$1(index) { return this.subpath$2(index, $intArgument(index) + 1 | 0); },
  subpath$2(from, to) {
    return $intArgument(from) < $intArgument(to) && from >= 0 && to <= this.names.length ? relative(this.names.slice(from, to)) : $raise('IllegalArgumentException');
  },
  normalize$0() { return this.isAbsolute ? pathOf(true, $withoutDots(this.names, true)) : relative($withoutDots(this.names, false)); },
  resolve$1(other) { return pathArgument(other).isAbsolute ? pathArgument(other) : pathOf(this.isAbsolute, [...this.names, ...pathArgument(other).names]); },
  resolveSibling$1(other) { return this.getParent$0()?.resolve$1(other) ?? pathArgument(other); },
  relativize$1(other) {
    const from = this.normalize$0().names, to = $argument(other, Path).normalize$0().names;
    if (this.isAbsolute !== other.isAbsolute || from.includes('..')) $refuse('Relativizing these paths');
    let shared = 0;
    while (shared < from.length && from[shared] === to[shared]) shared++;
    return relative([...from.slice(shared).collect$1(() => '..'), ...to.slice(shared)]);
  },
  startsWith$1(other) {
    const { isAbsolute, names } = pathArgument(other);
    return isAbsolute === this.isAbsolute && $same(this.names.slice(0, names.length), names);
  },
  endsWith$1(other) {
    const end = pathArgument(other);
    return end.isAbsolute ? this.equals$1(end) : $same(this.names.slice(-end.names.length), end.names);
  },
});
