// Suites of tests that are drawn from a known model, and how close a learnt model comes to it.

/**
 * @typedef {object} State
 * @property {string[]} checks What holds in it.
 * @property {Map<string, State>} next
 */

/** @typedef {{event: string, check?: string}[]} Test */
/** @typedef {(bound: number) => number} Random A whole number below the bound. */

/**
 * @param {number} seed
 * @returns {Random}
 */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (bound) => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return Math.floor((((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32) * bound);
  };
}

/**
 * A model whose states can all be reached from the first. Each has 2 to 4 events, out of a stock
 * that all share, and a fifth of them have the same check as another.
 * @param {Random} random
 * @param {number} size
 * @returns {State[]}
 */
export function randomModel(random, size) {
  const stock = Math.max(6, Math.round(size * 0.3));
  /** @type {State[]} */
  const states = Array.from({ length: size }, (_, i) => ({ checks: [`page ${i}`], next: new Map() }));
  const degrees = states.map(() => 2 + random(3));
  /** @type {(from: State, to: State) => void} */
  const link = (from, to) => {
    let event;
    do event = `e${random(stock)}`;
    while (from.next.has(event));
    from.next.set(event, to);
  };
  for (let i = 1; i < size; i++) {
    let parent;
    do parent = random(i);
    while (states[parent].next.size === degrees[parent]);
    link(states[parent], states[i]);
  }
  states.forEach((state, i) => {
    while (state.next.size < degrees[i]) link(state, states[random(size)]);
  });
  const unshared = [...states];
  for (let i = 0; i < Math.round(size / 5); i++) {
    const [copy] = unshared.splice(random(unshared.length), 1);
    copy.checks = unshared[random(unshared.length)].checks;
  }
  return states;
}

/**
 * A walk from a state, which is shorter than asked for only if it meets a dead end.
 * @param {Random} random
 * @param {State} state
 * @param {number} length
 * @returns {[string, State][]}
 */
function walk(random, state, length) {
  const steps = [];
  while (steps.length < length && state.next.size > 0) {
    const step = [...state.next][random(state.next.size)];
    steps.push(step);
    state = step[1];
  }
  return steps;
}

/**
 * Walks of 5 to 15 steps, with a check after half of the steps.
 * @param {Random} random
 * @param {State} start
 * @param {number} count
 * @returns {Test[]}
 */
export function randomTests(random, start, count) {
  return Array.from({ length: count }, () =>
    walk(random, start, 5 + random(11)).map(([event, state]) => ({ event, check: random(2) ? state.checks[0] : undefined })),
  );
}

/**
 * The share of one model's 10-step walks that another can take. With `strict`, all that the first
 * expects on the way must hold in the second too.
 * @param {Random} random
 * @param {State} from
 * @param {State} by
 * @param {boolean} strict
 */
function accepted(random, from, by, strict) {
  const walks = 1000;
  let count = 0;
  for (let i = 0; i < walks; i++) {
    /** @type {State | undefined} */
    let state = by;
    for (const [event, { checks }] of walk(random, from, 10)) {
      state = state?.next.get(event);
      if (strict && !checks.every((check) => state?.checks.includes(check))) state = undefined;
    }
    if (state) count++;
  }
  return count / walks;
}

/**
 * Precision: the learnt model's walks that would pass on the true one. Recall: the true model's
 * walks that the learnt one has. Size: learnt states for each true one.
 * @param {State[]} truth
 * @param {State} learnt Its start.
 */
export function score(truth, learnt) {
  const random = seeded(0);
  const states = new Set([learnt]);
  for (const state of states) for (const next of state.next.values()) states.add(next);
  return {
    precision: accepted(random, learnt, truth[0], true),
    recall: accepted(random, truth[0], learnt, false),
    size: states.size / truth.length,
  };
}
