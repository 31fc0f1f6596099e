// The textbook ways to learn a model from tests. Each gives its model's start state.
/** @import {State, Test} from "./suites.js" */

/**
 * Tests that start alike share states, and nothing else is merged.
 * @param {Test[]} tests
 * @returns {State}
 */
export function prefixTree(tests) {
  /** @type {State} */
  const root = { checks: [], next: new Map() };
  for (const test of tests) {
    let state = root;
    for (const { event, check } of test) {
      state = state.next.getOrInsertComputed(event, () => ({ checks: [], next: new Map() }));
      if (check) state.checks = [check];
    }
  }
  return root;
}

/**
 * Folds a tree into a state, and counts the checks and events that both have.
 * @param {State} state
 * @param {State} tree
 * @param {(() => void)[]} undo Gets what takes each change back.
 * @param {number} perEvent The evidence in one event; a check is 1.
 * @returns {number} -Infinity if two checks differ.
 */
function fold(state, tree, undo, perEvent) {
  let evidence = 0;
  if (state.checks.length > 0 && tree.checks.length > 0) {
    if (state.checks[0] !== tree.checks[0]) return -Infinity;
    evidence++;
  } else if (tree.checks.length > 0) {
    state.checks = tree.checks;
    undo.push(() => (state.checks = []));
  }
  for (const [event, child] of tree.next) {
    const known = state.next.get(event);
    if (known) {
      evidence += perEvent + fold(known, child, undo, perEvent);
      if (evidence < 0) break;
    } else {
      state.next.set(event, child);
      undo.push(() => state.next.delete(event));
    }
  }
  return evidence;
}

/**
 * Evidence-driven state merging, in its red-blue form.
 * @param {Test[]} tests
 * @param {{perEvent: number, least: number}} settings `least` is the evidence that a merge needs.
 * @returns {State}
 */
export function edsm(tests, { perEvent, least }) {
  const root = prefixTree(tests);
  const red = new Set([root]);
  for (;;) {
    const fringe = [...red].flatMap((from) => [...from.next].filter(([, to]) => !red.has(to)).map(([event, blue]) => ({ from, event, blue })));
    if (fringe.length === 0) return root;
    /** @type {{evidence: number, apply: () => unknown}} */
    let best = { evidence: -1, apply: () => {} };
    for (const { from, event, blue } of fringe) {
      let mergeable = false;
      for (const state of red) {
        /** @type {(() => void)[]} */
        const undo = [() => from.next.set(event, blue)];
        const apply = () => (from.next.set(event, state), fold(state, blue, undo, perEvent));
        const evidence = apply();
        for (const change of undo.toReversed()) change();
        mergeable ||= evidence >= least;
        if (evidence > best.evidence) best = { evidence, apply };
      }
      if (!mergeable) {
        best = { evidence: Infinity, apply: () => red.add(blue) };
        break;
      }
    }
    best.apply();
  }
}
