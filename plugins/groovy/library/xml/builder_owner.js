// provides: $ownerTakes
// In a builder's closure, whether a call is for the closure's owner or names a node.
'use strict';

// Groovy's own scripts lack these.
const hostMethods = ['emit', 'progress', 'fetch'];

// Gives undefined if the owner's methods of that name and count decide, as they do elsewhere.
function $ownerTakes(owner, name, args) {
  const type = $classOf(owner), variants = type.variants?.[name], isScript = $isInstance(owner, $Script);
  if (variants !== undefined) {
    const fits = $chooseVariant(variants, args) !== undefined || args.length === 0 && $chooseVariant(variants, [null]) !== undefined;
    return fits || (type.parent.isDeclared ? undefined : false);
  }
  if ($findField(type, name) !== undefined) return isScript || typeof $readField(owner, name) === 'function' || undefined;
  if (!isScript) return undefined;
  if (typeof owner.variables.get$1(name) === 'function') return true;
  return hostMethods.includes(name) ? false : undefined;
}
