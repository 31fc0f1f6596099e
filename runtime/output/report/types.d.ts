// What page.c puts in the page. docs/reports.md describes the fields of the summary.

interface Place { file: string; line: number; column: number; length: number; source: string }

interface Transition {
  event: string; from: string; to: string; status: string; taken: number;
  guard?: string; tags?: string[]; file?: string; line?: number;
}

interface Model { name: string; states: string[]; transitions: Transition[] }

interface Cause {
  cause: number; message: string; tests: string[];
  details?: string[]; hint?: string; places?: Place[]; flaky?: boolean; replays?: number; script?: string; shrunk?: Step[];
}

interface Suite {
  name: string; model: string; app?: string;
  coverage: Record<string, { covered: number; total: number; infeasible: number }>;
  unmet: { criterion: string; goal: string; status: string; explanation: string }[];
}

interface Requirement { tag: string; status: string; transitions: number; covered: number }

interface Summary {
  status: string; passed: number; failed: number; inconclusive: number; lost: number; interrupted: number;
  problems: { message: string; hint?: string }[];
  runs: { script: string; started: string; seed: number; ms?: number; shard?: { index: number; count: number } }[];
  causes: Cause[]; suites: Suite[]; models: Model[]; requirements: Requirement[];
  slowest: (Step & { test: string; count: number; most_ms: number; mean_ms: number })[];
}

interface Step {
  text: string; ms?: number; from?: string; to?: string; file?: string; line?: number;
  model?: number; transition?: number;
  screen?: number;
  variables?: Record<string, string>;
  console?: { level: string; text: string }[];
  requests?: { method: string; url: string; status?: number; ms?: number }[];
}

/** The steps that show a cause; `step` is the one that failed. */
interface Evidence { start?: Step; steps?: Step[]; step?: number }

interface Picture { svg?: string; excuse?: string }

/** Its steps are numbers into the table of kinds, with their times beside them. */
interface Test {
  name: string; status: string; ms: number; kinds: number[]; times: number[];
  requirements: Record<string, string>;
  suite?: string; app?: string; tags?: string[]; file?: string; line?: number;
  message?: string; step?: number; cause?: number; log?: string[];
}
