// provides: $localeArgument
// Locales. The default is the United States'. Each format refuses those that it has no data for.
'use strict';

const Locale = $defineClass('java.util.Locale');

function $localeArgument(value) { return $argument(value, Locale); }

const locale = (language, country = '') => {
  const made = $new(Locale);
  made.language = language;
  made.country = country;
  return made;
};

const checked = (language, country) => {
  const isPlain = $matchesWhole($regex('(?i)(?:(?!iw|ji|in|und)[a-z]{2,3}_|_)(?:[a-z]{2})?'), `${language}_${country}`) !== null;
  return isPlain ? locale(language.toLowerCase(), country.toUpperCase()) : $refuse(`The locale ${language}_${country}`);
};

$statics(Locale, {
  $ROOT: locale(''), $ENGLISH: locale('en'), $US: locale('en', 'US'), $UK: locale('en', 'GB'), $CANADA: locale('en', 'CA'),
  $GERMAN: locale('de'), $GERMANY: locale('de', 'DE'), $FRENCH: locale('fr'), $FRANCE: locale('fr', 'FR'),
  $ITALIAN: locale('it'), $ITALY: locale('it', 'IT'), $JAPANESE: locale('ja'), $JAPAN: locale('ja', 'JP'), $CHINA: locale('zh', 'CN'),
  new$1(language) { return checked($stringArgument(language), ''); },
  new$2(language, country) { return checked($stringArgument(language), $stringArgument(country)); },
  getISOCountries$0() { return $javaArray($String, $countryCodes()); },
  getDefault$0() { return this.$US; },
  forLanguageTag$1(tag) {
    const parts = $stringArgument(tag).split('-');
    return tag.length$0() > 0 && parts[0] === '' ? $refuseArgument(tag) : checked(parts.shift(), parts.join('-'));
  },
});

$methods(Locale, {
  getLanguage$0() { return this.language; },
  getCountry$0() { return this.country; },
  getISO3Country$0() { return $country(this.country)[0]; },
  getDisplayCountry$0() { return $country(this.country)[1]; },
  getDisplayCountry$1(reader) { return ['en', 'en_US'].includes($show($localeArgument(reader))) ? this.getDisplayCountry$0() : $refuse(`Names of countries in ${$show(reader)}`); },
  toString$0() { return this.country === '' ? this.language : `${this.language}_${this.country}`; },
  toLanguageTag$0() { return (this.language || 'und') + (this.country && `-${this.country}`); },
  equals$1(other) { return $isInstance(other, Locale) && $show(this) === $show(other); },
  hashCode$0() { return $Math.imul($Math.imul($hash(this.language), 961) + $hash(this.country) | 0, 31); },
});
