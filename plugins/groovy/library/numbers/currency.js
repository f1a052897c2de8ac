// provides: $currencyOf
// Currency, with the codes of ISO 4217 that the JDK has.
'use strict';

const Currency = $defineClass('java.util.Currency');
const currencies = $create(null);

// The codes by their count of decimals, from -1 for those that are no money.
const CODES = [
  'XAG XAU XBA XBB XBC XBD XDR XFO XFU XPD XPT XSU XTS XUA XXX',
  'ADP BEF BIF BYB BYR CLP DJF ESP GNF GRD ISK ITL JPY KMF KRW LUF MGF PTE PYG ROL RWF TPE TRL UGX UYI VND VUV XAF XOF XPF',
  '',
  `AED AFA AFN ALL AMD ANG AOA ARS ATS AUD AWG AYM AZM AZN BAM BBD BDT BGL BGN BMD BND BOB BOV BRL BSD BTN BWP BYN BZD CAD CDF CHE CHF CHW CNY
  COP COU CRC CSD CUC CUP CVE CYP CZK DEM DKK DOP DZD EEK EGP ERN ETB EUR FIM FJD FKP FRF GBP GEL GHC GHS GIP GMD GTQ GWP GYD HKD HNL HRK HTG
  HUF IDR IEP ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD LSL LTL LVL MAD MDL MGA MKD MMK MNT MOP MRO MRU MTL MUR MVR MWK MXN MXV
  MYR MZM MZN NAD NGN NIO NLG NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB RUR SAR SBD SCR SDD SDG SEK SGD SHP SIT SKK SLE SLL SOS SRD
  SRG SSP STD STN SVC SYP SZL THB TJS TMM TMT TOP TRY TTD TWD TZS UAH USD USN USS UYU UZS VEB VED VEF VES WST XCD XCG YER YUM ZAR ZMK ZMW ZWD
  ZWG ZWL ZWN ZWR`,
  'BHD IQD JOD KWD LYD OMR TND',
  'CLF',
];

// The numbers and English names of the commonest.
const NAMES = {
  AUD: '036Australian Dollar', BRL: '986Brazilian Real', CAD: '124Canadian Dollar', CHF: '756Swiss Franc', CNY: '156Chinese Yuan', CZK: '203Czech Koruna',
  DKK: '208Danish Krone', EUR: '978Euro', GBP: '826British Pound', HKD: '344Hong Kong Dollar', HUF: '348Hungarian Forint', INR: '356Indian Rupee',
  JPY: '392Japanese Yen', KRW: '410South Korean Won', KWD: '414Kuwaiti Dinar', MXN: '484Mexican Peso', NOK: '578Norwegian Krone', PLN: '985Polish Zloty',
  SEK: '752Swedish Krona', SGD: '702Singapore Dollar', USD: '840US Dollar', ZAR: '710South African Rand',
};

function $currencyOf(code) {
  if (currencies[code] !== undefined) return currencies[code];
  const at = code.matches$1('[A-Z]{3}') ? CODES.findIndexOf$1(codes => codes.includes(code)) : -1;
  if (at < 0) $raiseRoughly('IllegalArgumentException', `No currency has the code ${code}`);
  $define(currencies[code] = $new(Currency), { code, places: at - 1 });
  return currencies[code];
}

const nameOf = ({ code }) => NAMES[code] ?? $refuse(`The name and number of ${code}`);

$statics(Currency, {
  getInstance$1(code) {
    if ($isText(code)) return $currencyOf($show(code));
    return $localeArgument(code).country === '' ? $refuseArgument(code) : $currencyOf($numberSymbols(code).currency);
  },
});

$methods(Currency, {
  toString$0() { return this.code; },
  getCurrencyCode$0() { return this.code; },
  getDefaultFractionDigits$0() { return this.places; },
  getNumericCode$0() { return this.getNumericCodeAsString$0().toInteger$0(); },
  getNumericCodeAsString$0() { return nameOf(this).slice(0, 3); },
  getDisplayName$0() { return nameOf(this).slice(3); },
  getDisplayName$1(reader) { return ['en', 'en_US'].includes($show($localeArgument(reader))) ? this.getDisplayName$0() : $refuse(`Names of currencies in ${$show(reader)}`); },
  getSymbol$0() { return $currencySymbol(this.code, $numberSymbols()); },
  getSymbol$1(locale) { return $currencySymbol(this.code, $numberSymbols($localeArgument(locale))); },
});
