// provides: $numberSymbols $currencySymbol
// How locales write numbers and money.
'use strict';

const BEFORE = '¤#,##0.00', SPACED = '¤\xA0#,##0.00', AFTER = '#,##0.00\xA0¤';

// The separators, what precedes a percent sign, the pattern for money, the currency and its symbol, and the symbols of FOREIGN.
const FOREIGN = ['USD', 'EUR', 'GBP', 'JPY', 'CHF'];
const locales = {
  '': ['.,', '', SPACED, 'XXX ¤ US$ € £ JP¥ CHF'],
  en: ['.,', '', BEFORE, 'XXX ¤ $ € £ ¥ CHF'],
  en_US: ['.,', '', BEFORE, 'USD $ $ € £ ¥ CHF'],
  en_GB: ['.,', '', BEFORE, 'GBP £ US$ € £ JP¥ CHF'],
  en_CA: ['.,', '', BEFORE, 'CAD $ US$ € £ JP¥ CHF'],
  en_AU: ['.,', '', BEFORE, 'AUD $ USD EUR GBP JPY CHF'],
  en_IN: ['.,', '', BEFORE, 'INR ₹ $ € £ JP¥ CHF'],
  de: [',.', '\xA0', AFTER, 'XXX ¤ $ € £ ¥ CHF'],
  de_DE: [',.', '\xA0', AFTER, 'EUR € $ € £ ¥ CHF'],
  de_CH: ['.’', '', `${SPACED};¤-#,##0.00`, 'CHF CHF $ EUR £ ¥ CHF'],
  es_ES: [',.', '\xA0', AFTER, 'EUR € US$ € GBP JPY CHF'],
  fr: [',\u202F', '\xA0', AFTER, 'XXX ¤ $US € £GB JPY CHF'],
  fr_FR: [',\u202F', '\xA0', AFTER, 'EUR € $US € £GB JPY CHF'],
  it_IT: [',.', '', AFTER, 'EUR € USD € £ JPY CHF'],
  ja_JP: ['.,', '', '¤#,##0', 'JPY ￥ $ € £ ￥ CHF'],
  nl_NL: [',.', '', `${SPACED};¤\xA0-#,##0.00`, 'EUR € US$ € £ JP¥ CHF'],
  pt_BR: [',.', '', SPACED, 'BRL R$ US$ € £ JP¥ CHF'],
  zh_CN: ['.,', '', BEFORE, 'CNY ¥ US$ € £ JP¥ CHF'],
};

const Symbols = $defineClass('java.text.DecimalFormatSymbols');

// Gives new DecimalFormatSymbols.
function $numberSymbols(locale) {
  const name = locale === undefined ? 'en_US' : $show($localeArgument(locale)), symbols = $new(Symbols);
  const [separators, percentGap, moneyPattern, money] = locales[name] ?? $refuse(`Writing numbers in the locale ${name}`);
  symbols.decimal = symbols.moneyDecimal = separators[0];
  symbols.grouping = symbols.moneyGrouping = separators[1];
  symbols.percentGap = percentGap;
  symbols.moneyPattern = moneyPattern;
  symbols.money = money.split(' ');
  symbols.currency = symbols.money[0];
  symbols.symbol = symbols.money[1];
  return symbols;
}

function $currencySymbol(code, { money }) {
  return code === money[0] ? money[1] : FOREIGN.includes(code) ? money[2 + FOREIGN.indexOf(code)] : $refuse(`The symbol of ${code} in this locale`);
}

$statics(Symbols, {
  new$0() { return $numberSymbols(); },
  new$1(locale) { return $numberSymbols($localeArgument(locale)); },
  getInstance$0() { return this.new$0(); },
  getInstance$1(locale) { return this.new$1(locale); },
});

$methods(Symbols, {
  // An assignment casts its value, as a call of the setter does not.
  writeKey$(value, name) { $invoke(this, `set${$capitalized(name)}`, [name.endsWith('Separator') ? $convertElement(value, $Character, $BY_ASSIGNMENT) : value]); },
  getDecimalSeparator$0() { return this.decimal.charAt$1(0); },
  getGroupingSeparator$0() { return this.grouping.charAt$1(0); },
  getCurrencySymbol$0() { return this.symbol; },
  setDecimalSeparator$1(unit) { this.decimal = $show($argument(unit, $Character)); },
  setGroupingSeparator$1(unit) { this.grouping = $show($argument(unit, $Character)); },
  setCurrencySymbol$1(symbol) { this.symbol = $stringArgument(symbol); },
  equals$1() { $refuse('Comparing the symbols of formats'); },
  clone$0() {
    const copy = $new(Symbols);
    for (const field of ['decimal', 'grouping', 'moneyDecimal', 'moneyGrouping', 'money', 'currency', 'symbol']) copy[field] = this[field];
    return copy;
  },
});
