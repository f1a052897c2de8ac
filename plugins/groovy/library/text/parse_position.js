// provides: $parseAt
// ParsePosition, with which a format says how far it read instead of throwing.
'use strict';

const Position = $defineClass('java.text.ParsePosition');

$statics(Position, {
  new$1(index) {
    const position = $new(this);
    position.setIndex$1(index);
    return position;
  },
});

$methods(Position, {
  equals$1: $equalsIfSame,
  getIndex$0() { return this.index; },
  setIndex$1(index) { this.index = $intArgument(index); },
  getErrorIndex$0() { return this.hasFailed ? $refuse('The index of an error in parsing') : -1; },
});

// A format's parse$1 leaves the length of what it read in lastLength.
function $parseAt(format, text, position) {
  const rest = $stringArgument(text).substring$1($argument(position, Position).index);
  try {
    const value = format.parse$1(rest);
    position.index = position.index + format.lastLength | 0;
    return value;
  } catch (error) {
    if ($typeName($caught(error)) !== 'ParseException') throw error;
    position.hasFailed = true;
    return null;
  }
}
