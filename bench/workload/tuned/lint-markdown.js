// Builds a document's table of contents, scores its readability and lists problems of style.
const slugify = text => text.toLowerCase().replace(/[^\w\s-]/g, '').trim().replace(/\s+/g, '-');
const syllables = word => Math.max(1, (word.replace(/e$/, '').match(/[aeiouy]+/g) ?? []).length);

const rules = [
  { id: 'repeated-word', pattern: /\b(\w+)\s+\1\b/gi },
  { id: 'insecure-link', pattern: /\[[^\]]+\]\(http:\/\/[^)]+\)/g },
  { id: 'trailing-space', pattern: / +$/g },
];

const contents = [];
const problems = [];
let [words, sentences, beats, inCode] = [0, 0, 0, false];

input.markdown.split('\n').forEach((line, index) => {
  if (line.startsWith('```')) inCode = !inCode;
  if (inCode || line.startsWith('```') || !line.trim()) return;

  const heading = /^(#{1,6})\s+(.+)$/.exec(line);
  if (heading) {
    const [, hashes, title] = heading;
    contents.push(`${'  '.repeat(hashes.length - 1)}- [${title}](#${slugify(title)})`);
    return;
  }
  for (const { id, pattern } of rules) {
    for (const match of line.matchAll(pattern)) problems.push(`${index + 1}:${match.index + 1} ${id}`);
  }
  const prose = line.replace(/\[([^\]]+)\]\([^)]+\)/g, '$1').replace(/[*_`]/g, '');
  const found = prose.toLowerCase().match(/[a-z']+/g) || [];
  words += found.length;
  beats += found.map(syllables).reduce((a, b) => a + b, 0);
  sentences += prose.split(/[.!?]+(?:\s|$)/).filter(Boolean).length;
});

const ease = 206.835 - 1.015 * (words / sentences) - 84.6 * (beats / words);
return { contents: contents.join('\n'), problems, words, readingEase: +ease.toFixed(1) };
