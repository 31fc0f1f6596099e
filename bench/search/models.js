// Generated models for the searches: ones that look like apps, and ones whose optimum is known.

/**
 * @typedef {object} Event
 * @property {number} from
 * @property {number} to
 * @property {number} weight
 * @property {[number, number]} [guard] The least and the most that the variable `n` may be.
 * @property {number} [add] What it adds to `n`, modulo VALUES.
 */

/** The values of the variable `n` in a guarded model. */
const VALUES = 6;

/**
 * Seeded whole numbers below a bound.
 * @param {number} seed
 */
function generator(seed) {
  let state = seed;
  return (/** @type {number} */ bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const bits = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d);
    return Math.floor((((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32) * bound);
  };
}

/**
 * A tree of screens with a way back from each, and then links home, links between neighbours and
 * actions that stay on their screen.
 * @param {number} eventCount
 * @param {number} seed
 * @returns {Event[]}
 */
export function appModel(eventCount, seed) {
  const below = generator(seed);
  const screens = Math.round(eventCount / 4.5);
  const fanOut = Math.ceil(screens ** 0.25) + 1;
  /** @type {[number, number][]} */
  const links = [];
  for (let screen = 1; screen < screens; screen++) {
    const parent = Math.max(0, Math.floor((screen - 1) / fanOut) - below(2));
    links.push([parent, screen], [screen, parent]);
  }
  while (links.length < eventCount) {
    const from = below(screens);
    const neighbour = Math.min(screens - 1, Math.max(0, from - 6 + below(13)));
    links.push([from, [0, from, from, neighbour, neighbour][below(5)]]);
  }
  return links.map(([from, to]) => ({ from, to, weight: 1 + below(10) }));
}

/**
 * A guard that holds for `value` and for about half of the others, and an update.
 * @param {(bound: number) => number} below
 * @param {number} value
 * @returns {Partial<Event>}
 */
function someGuard(below, value) {
  /** @type {[number, number]} */
  const guard = [below(value + 1), value + below(VALUES - value)];
  return { ...(below(3) === 0 && { guard }), ...(below(4) === 0 && { add: 1 + below(VALUES - 1) }) };
}

/**
 * Hides a suite in a model: random tests on an app's screens, each step of them a new event of
 * weight 6 to 10. The app's own events weigh 1 to 5, so no suite covers more weight than that one.
 * @param {{tests: number, length: number, guarded: boolean}} shape
 * @param {number} seed
 * @returns {{events: Event[], weight: number}} With the weight of the hidden suite.
 */
export function plantedModel({ tests, length, guarded }, seed) {
  const below = generator(seed + 1);
  const app = appModel((tests * 270) / 40, seed);
  const exits = Map.groupBy(app, ({ from }) => from);
  /** @type {Event[]} */
  const planted = [];
  for (let test = 0; test < tests; test++) {
    for (let step = 0, from = 0, value = 0; step < length; step++) {
      const choices = exits.get(from) ?? [];
      const { to } = choices[below(choices.length)];
      const event = { from, to, weight: 6 + below(5), ...(guarded && someGuard(below, value)) };
      planted.push(event);
      [from, value] = [to, (value + (event.add ?? 0)) % VALUES];
    }
  }
  const events = [...app.map((event) => ({ ...event, weight: Math.ceil(event.weight / 2) })), ...planted];
  const order = events.map(() => below(2 ** 30));
  return {
    events: [...events.keys()].sort((a, b) => order[a] - order[b]).map((index) => events[index]),
    weight: planted.reduce((sum, { weight }) => sum + weight, 0),
  };
}

/**
 * An app whose events have guards and updates.
 * @param {number} eventCount
 * @param {number} seed
 * @returns {Event[]}
 */
export function guardedModel(eventCount, seed) {
  const below = generator(seed + 2);
  return appModel(eventCount, seed).map((event) => ({ ...event, ...someGuard(below, below(VALUES)) }));
}

/**
 * The highest `3 * weighted(transitions) + diversity` of any suite of three tests, by trying all.
 * @param {Event[]} events
 * @param {number} length
 */
export function bruteForce(events, length) {
  /** @type {Map<string, number[]>} */
  const distinct = new Map();
  /** @type {(at: number, value: number, taken: number[]) => void} */
  const explore = (at, value, taken) => {
    distinct.set(taken.toSorted((a, b) => a - b).join(), taken);
    events.forEach(({ from, to, guard = [0, VALUES], add = 0 }, index) => {
      const enabled = from === at && value >= guard[0] && value <= guard[1];
      if (enabled && taken.length < length) explore(to, (value + add) % VALUES, [...taken, index]);
    });
  };
  explore(0, 0, []);
  const tests = [...distinct.values()];
  const feasible = [...new Set(tests.flat())];
  const total = feasible.reduce((sum, index) => sum + events[index].weight, 0);
  const counts = new Int32Array(events.length);

  /** @type {(first: number, left: number, weight: number, taken: number, squares: number) => number} */
  const best = (first, left, weight, taken, squares) => {
    if (left === 0) return (3 * weight) / total + (taken && taken / (taken + Math.sqrt(feasible.length * squares - taken ** 2)));
    let highest = 0;
    for (let index = first; index < tests.length; index++) {
      let [more, moreSquares] = [weight, squares];
      for (const event of tests[index]) {
        if (counts[event] === 0) more += events[event].weight;
        moreSquares += 2 * counts[event]++ + 1;
      }
      highest = Math.max(highest, best(index, left - 1, more, taken + tests[index].length, moreSquares));
      for (const event of tests[index]) counts[event]--;
    }
    return highest;
  };
  return best(0, 3, 0, 0, 0);
}

/**
 * The model `M`, in which event number i is called `ei`, with its weights and one suite.
 * @param {Event[]} events
 * @param {string} suite The entries of the suite.
 */
export function script(events, suite) {
  const named = events.map((event, index) => ({ ...event, name: `e${index}` }));
  const states = [...Map.groupBy(named, ({ from }) => from)].map(([state, own]) => {
    const rules = own.map(({ name, to, guard, add }) => {
      const when = guard ? ` when n >= ${guard[0]} and n <= ${guard[1]}` : "";
      return `on ${name}${when} -> S${to}${add ? ` { n = (n + ${add}) mod ${VALUES} }` : ""}\n`;
    });
    return `${state === 0 ? "start " : ""}state S${state} {\n${rules.join("")}}\n`;
  });
  const variable = events.some(({ guard, add }) => guard || add) ? `var n: 0..${VALUES - 1} = 0\n` : "";
  const weights = named.map(({ name, weight }) => `${name}: ${weight}\n`).join("");
  return `model M {\n${variable}${states.join("")}}\nweights of M {\n${weights}}\nsuite s of M { ${suite} }\n`;
}
