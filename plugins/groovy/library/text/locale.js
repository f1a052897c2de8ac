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

// Each language's two codes, and its English name.
const LANGUAGES = `araraArabic bgbulBulgarian cscesCzech dadanDanish dedeuGerman elellGreek enengEnglish esspaSpanish fifinFinnish frfraFrench hehebHebrew
hihinHindi hrhrvCroatian huhunHungarian idindIndonesian ititaItalian jajpnJapanese kokorKorean nlnldDutch nonorNorwegian plpolPolish ptporPortuguese
roronRomanian rurusRussian skslkSlovak slslvSlovenian svsweSwedish ththaThai trturTurkish ukukrUkrainian vivieVietnamese zhzhoChinese`;

const languageOf = ({ language }) => language && (LANGUAGES.tokenize$0().find$1(entry => entry.slice(0, 2) === language) ?? $refuse(`The name of the language ${language}`)).slice(2);
const readsEnglish = reader => ['en', 'en_US'].includes($show($localeArgument(reader))) || $refuse(`Names of countries and languages in ${$show(reader)}`);

$statics(Locale, {
  $ROOT: locale(''), $ENGLISH: locale('en'), $US: locale('en', 'US'), $UK: locale('en', 'GB'), $CANADA: locale('en', 'CA'),
  $GERMAN: locale('de'), $GERMANY: locale('de', 'DE'), $FRENCH: locale('fr'), $FRANCE: locale('fr', 'FR'),
  $ITALIAN: locale('it'), $ITALY: locale('it', 'IT'), $JAPANESE: locale('ja'), $JAPAN: locale('ja', 'JP'), $CHINA: locale('zh', 'CN'),
  $CHINESE: locale('zh'), $SIMPLIFIED_CHINESE: locale('zh', 'CN'), $TAIWAN: locale('zh', 'TW'), $KOREAN: locale('ko'), $KOREA: locale('ko', 'KR'), $CANADA_FRENCH: locale('fr', 'CA'),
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
  getDisplayCountry$1(reader) { return readsEnglish(reader) && this.getDisplayCountry$0(); },
  getISO3Language$0() { return languageOf(this).slice(0, 3); },
  getDisplayLanguage$0() { return languageOf(this).slice(3); },
  getDisplayLanguage$1(reader) { return readsEnglish(reader) && this.getDisplayLanguage$0(); },
  getDisplayName$0() { return this.language && this.country ? `${this.getDisplayLanguage$0()} (${this.getDisplayCountry$0()})` : this.getDisplayLanguage$0() + this.getDisplayCountry$0(); },
  getDisplayName$1(reader) { return readsEnglish(reader) && this.getDisplayName$0(); },
  getVariant$0() { return ''; },
  getScript$0() { return ''; },
  toString$0() { return this.country === '' ? this.language : `${this.language}_${this.country}`; },
  toLanguageTag$0() { return (this.language || 'und') + (this.country && `-${this.country}`); },
  equals$1(other) { return $isInstance(other, Locale) && $show(this) === $show(other); },
  hashCode$0() { return $Math.imul($Math.imul($hash(this.language), 961) + $hash(this.country) | 0, 31); },
});
