// provides: $lines $eachLine $splitEachLine $stripMargin $stripIndent $stripTextBlock $indent $expandTabs
// Texts as lines.
'use strict';

function $lines(text) {
  const lines = text.normalize$0().split('\n');
  if (lines[lines.length - 1] === '') lines.pop();
  return lines;
}

function $eachLine(text, number, closure) {
  let result;
  for (const line of $lines(text)) result = $arity(closure) === 2 ? closure(line, number++) : closure(line);
  return result;
}

function $splitEachLine(text, regex, closure) {
  $variant($regex(regex), false, 0); // so that a wrong pattern fails without a line
  return $eachLine(text, 0, line => closure($type('java.util.Arrays').asList$any($split(line, regex, 0))));
}

const changeLines = (text, change) => $joinTexts('\n', $lines(text), change) + (text.endsWith('\n') ? '\n' : '');
const indentOf = line => line.length - line.stripLeading$0().length;

const leastIndent = (lines, least) => {
  for (const line of lines) {
    if (!line.isBlank$0()) least = $Math.min(least, indentOf(line)) | 0;
  }
  return least;
};

function $stripMargin(text, mark) {
  return changeLines(text, line => {
    let at = 0;
    while (at < line.length && line.charCodeAt(at) <= 32) at++;
    return line[at] === mark ? line.slice(at + 1) : line;
  });
}

// Groovy's stripIndent. A count of true stands for the least indent.
function $stripIndent(text, count) {
  if (count === true) count = text.isBlank$0() ? 0 : leastIndent($lines(text), text.length);
  return count <= 0 ? text : changeLines(text, line => line.isBlank$0() ? '' : line.slice(count));
}

// Java's stripIndent, in which the last line counts even if it is blank.
function $stripTextBlock(text) {
  const lines = text.normalize$0().split('\n'), count = leastIndent(lines, indentOf(lines[lines.length - 1]));
  return $joinTexts('\n', lines, line => line.slice(count).stripTrailing$0());
}

function $indent(text, count) {
  return $joinTexts('', $lines(text), line => `${count >= 0 ? ' '.repeat(count) + line : line.slice($Math.min(-count, indentOf(line)))}\n`);
}

function $expandTabs(text, stop) {
  if (stop <= 0) $refuse(`The tab stop ${stop}`);
  return changeLines(text, line => {
    const parts = line.split('\t');
    let result = parts.shift();
    for (const part of parts) result += ' '.repeat(stop - result.length % stop) + part;
    return result;
  });
}
