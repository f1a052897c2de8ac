// Evaluates spreadsheet formulas, each of which may refer to the cells before it.
const TOKEN = /\s*(?:(\d+(?:\.\d+)?)|([A-Z]+\d*)|(\S))/y;
const FUNCTIONS = {
  MIN: Math.min,
  MAX: Math.max,
  ABS: Math.abs,
  AVG: (...values) => values.reduce((a, b) => a + b) / values.length,
};
const PRECEDENCE = { '+': 1, '-': 1, '*': 2, '/': 2 };

function tokenize(text) {
  const tokens = [];
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(text)); ) {
    const [, number, name, symbol] = match;
    tokens.push(number ? { type: 'number', value: Number(number) } : { type: name ? 'name' : 'symbol', value: name ?? symbol });
  }
  return tokens;
}

class FormulaError extends Error {}

class Evaluator {
  #tokens;
  #position = 0;

  constructor(text, cells) {
    this.#tokens = tokenize(text);
    this.cells = cells;
  }

  get next() {
    return this.#tokens[this.#position]?.value;
  }

  take() {
    return this.#tokens[this.#position++];
  }

  expression(minimum = 1) {
    let left = this.operand();
    while (PRECEDENCE[this.next] >= minimum) {
      const operator = this.take().value;
      const right = this.expression(PRECEDENCE[operator] + 1);
      switch (operator) {
        case '+': left += right; break;
        case '-': left -= right; break;
        case '*': left *= right; break;
        default:
          if (right === 0) throw new FormulaError('#DIV/0!');
          left /= right;
      }
    }
    return left;
  }

  operand() {
    const { type, value } = this.take();
    if (type === 'number') return value;
    if (value === '-') return -this.operand();
    if (value === '(') {
      const inner = this.expression();
      this.take();
      return inner;
    }
    if (value in FUNCTIONS) {
      const args = [];
      while (this.take().value !== ')') args.push(this.expression());
      return FUNCTIONS[value](...args);
    }
    if (typeof this.cells[value] !== 'number') throw new FormulaError('#REF!');
    return this.cells[value];
  }
}

const cells = {};
for (const { cell, formula } of input.cells) {
  try {
    cells[cell] = Math.round(new Evaluator(formula.slice(1), cells).expression() * 1000) / 1000;
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    cells[cell] = error.message;
  }
}
return { cells };
