// Seeded state graphs of several shapes. In each, state 0 is the start and reaches all the others.

/**
 * @typedef {object} Shape
 * @property {number} states
 * @property {[number, number][]} transitions
 * @property {number[]} [ends] The end states, which every state reaches; without, any state ends a test.
 */

/**
 * @param {number} seed
 * @returns {(bound: number) => number} Gives whole numbers from 0 up to, but without, its argument.
 */
export function generator(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/**
 * A first way into each state from `parent`, and then transitions from a random state to `target`.
 * @param {number} size The number of transitions.
 * @param {number} states
 * @param {(state: number) => number} parent
 * @param {(state: number) => number} target
 * @returns {Shape}
 */
function grown(size, states, parent, target) {
  const below = generator(2);
  const transitions = Array.from({ length: size }, (_, index) => {
    const from = index + 1 < states ? parent(index + 1) : below(states);
    return /** @type {[number, number]} */ ([from, index + 1 < states ? index + 1 : target(from)]);
  });
  return { states, transitions };
}

/** @type {Record<string, (size: number) => Shape>} Each takes the number of transitions. */
export const shapes = {
  random(size) {
    const [below, states] = [generator(1), size / 5];
    return grown(size, states, below, () => below(states));
  },
  dense(size) {
    const [below, states] = [generator(1), size / 50];
    return grown(size, states, below, () => below(states));
  },
  "menus with a way home"(size) {
    const [below, states] = [generator(1), size / 4];
    const parent = (/** @type {number} */ state) => Math.max(0, state - 1) >> 2;
    return grown(size, states, parent, (from) => [parent(from), parent(from), below(Math.min(20, states)), below(states)][below(4)]);
  },
  "grid with one-way streets"(size) {
    const [below, side] = [generator(1), Math.round(Math.sqrt(size / 4))];
    const states = side * side;
    const beside = (/** @type {number} */ from) => from + [1, -1, side, -side][below(4)];
    const parent = (/** @type {number} */ state) => (state < side ? state - 1 : state - side);
    return grown(size, states, parent, (from) => Math.min(states - 1, Math.max(0, beside(from))));
  },
  "one-way layers"(size) {
    const [below, states] = [generator(1), size / 5];
    const parent = (/** @type {number} */ state) => Math.max(0, state - 100 - below(100));
    return grown(size, states, parent, (from) => Math.min(states - 1, from + 100 + below(100)));
  },
  "long corridor with one end"(size) {
    const [below, states] = [generator(1), size / 4];
    const near = (/** @type {number} */ from) => Math.min(states - 1, Math.max(0, from + below(21) - 12));
    return { ...grown(size, states, (state) => state - 1, near), ends: [states - 1] };
  },
};

/**
 * The network whose cheapest flow says which transitions a suite repeats, as flow.cc reads it. Its
 * last node stands between two tests.
 * @param {Shape} shape
 * @param {number} restartCost
 * @returns {string}
 */
export function network({ states, transitions, ends }, restartCost) {
  const supplies = Array.from({ length: states + 1 }, (_, node) => (node === 0 ? 1 : node === states ? -1 : 0));
  for (const [from, to] of transitions) {
    supplies[from]--;
    supplies[to]++;
  }
  const arcs = [
    ...transitions.map(([from, to]) => `${from} ${to} 1`),
    ...(ends ?? supplies.slice(1).keys().toArray()).map((end) => `${end} ${states} 0`),
    `${states} 0 ${restartCost}`,
  ];
  return [`${states + 1} ${arcs.length}`, supplies.join(" "), ...arcs].join("\n");
}
