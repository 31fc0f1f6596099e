// What the driver (page.c) and the page say to each other.

interface Point {
  x: number;
  y: number;
}

/** The call that describes it: `css("li").nth(0)` is `nth` of `css("li")` and `0`. */
interface Widget {
  kind: string;
  args: any[];
}

/** A name in READS or in STEPS, and its arguments. A widget comes first. */
interface Task {
  name: string;
  args: unknown[];
}

/** Exactly one of these. A reason is a clause whose subject is the task's widget. */
interface Result {
  value?: unknown;
  /** Why it cannot be done yet. */
  wait?: string;
  /** Why it never can. */
  fail?: string;
  /** The widget to ask for instead, in the held frame. */
  enter?: Widget;
}

interface AgentRequest {
  tasks: Task[];
  /** The most milliseconds to wait for the page to be quiet. Without it the tasks run at once. */
  patience?: number;
  /** Whether input follows. */
  step?: boolean;
  /** The background work that earlier pages had. */
  marks?: [string, boolean][];
}

interface AgentReply {
  results: Result[];
  marks: [string, boolean][];
  /** Only under WebDriver. */
  journal?: JournalEntry[];
}

interface JournalEntry {
  kind: "exception" | "console" | "request";
  /** A level of the console, or a method. */
  label?: string;
  text: string;
  status?: number;
  milliseconds?: number;
}

interface Window {
  __mbt?: unknown;
}
