// Members and their attributes.
(() => {
  class A { m() {} get g() { return 1; } set g(v) {} static s() { return this; } }
  const { enumerable, writable } = Object.getOwnPropertyDescriptor(A.prototype, 'm');
  equal([enumerable, writable, new A().g, A.s() === A, A.name], [false, true, 1, true, 'A']);
  throws(TypeError, () => A());
  throws(TypeError, () => new A.s());
})();

// The inner name is constant.
(() => {
  class A { static self() { return A; } static change() { A = 1; } }
  const B = A;
  A = null;
  equal(B.self() === B, true);
  throws(TypeError, B.change);
  throws(ReferenceError, () => class C { [C.name]() {} });
})();

// Keys run first, then static parts, then fields.
(() => {
  const log = [], note = x => (log.push(x), x);
  class A {
    [note('k1')] = note('field');
    static [note('k2')] = note('static');
    static { note(this === A && A.k2); }
    [note('k3')]() {}
    constructor(p = note('param')) {}
  }
  new A();
  equal(log, ['k1', 'k2', 'k3', 'static', 'static', 'field', 'param']);
})();

// A field does not see the constructor.
(() => {
  const p = 'outer';
  class A { a = p; b = new.target; c = () => this; d; constructor(p) {} }
  const a = new A('inner');
  equal([a.a, a.b, a.c() === a, a.c.name, 'd' in a], ['outer', undefined, true, 'c', true]);
})();

// Private members.
(() => {
  const make = () => class {
    #n = this.#start();
    static #count = 0;
    #start() { return 1; }
    get #double() { return this.#n * 2; }
    set #double(v) { this.#n = v / 2; }
    run() { this.#double += 2; [this.#n] = [this.#n + 1]; return this?.#n; }
    overwrite() { this.#start = null; }
    static has(o) { return #n in o; }
    static next() { return ++this.#count; }
  };
  const A = make(), B = make(), a = new A();
  equal([a.run(), A.has(a), B.has(a), A.next(), Reflect.ownKeys(a)], [3, true, false, 1, []]);
  throws(TypeError, () => B.prototype.run.call(a));
  throws(TypeError, () => a.overwrite());
})();

// Inheritance.
(() => {
  class A { constructor(x) { this.x = x; this.target = new.target; } m() { return 'a'; } static s() { return 's'; } }
  class B extends A {
    y = this.x + 1;
    z = super.m();
    constructor() { const init = () => super(1); init(); }
    m() { super.w = 4; return (() => super.m() + super['m']())(); }
    static s() { return super.s() + '!'; }
  }
  class C extends B {}
  const c = new C();
  equal([c.y, c.z, c.m(), c.w, C.s(), c.target === C, c instanceof A], [2, 'a', 'aa', 4, 's!', true, true]);
  equal(Object.getPrototypeOf(class extends null {}.prototype), null);
  throws(TypeError, () => class extends (() => {}) {});
})();

// A derived constructor must call super once.
(() => {
  class A {}
  throws(ReferenceError, () => new class extends A { constructor() {} }());
  throws(ReferenceError, () => new class extends A { constructor() { this.x; super(); } }());
  throws(ReferenceError, () => new class extends A { constructor() { super(); super(); } }());
  throws(TypeError, () => new class extends A { constructor() { super(); try { return 1; } catch {} } }());
  equal(new class extends A { constructor() { return [1]; } }(), [1]);
})();

// A class can serve as new.target before it has ever run.
(() => {
  class A { x = 1; }
  equal([Reflect.construct(function () {}, [], A) instanceof A, new A().x], [true, 1]);
})();
