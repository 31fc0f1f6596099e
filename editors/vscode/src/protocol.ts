// What the server, the extension and the drawing's page say to each other.
import type { Location } from "vscode-languageclient";

/** One model in the answer to `mbt/graph`. A location is null for what no file declares. */
export interface Graph {
  name: string;
  dot: string;
  /** Parents too. The cluster `cluster_0_N` is the Nth of them. */
  states: { name: string; location: Location | null }[];
  /** A label that links to `#tN` is the one at index N. */
  transitions: (Location | null)[];
}

export type Picture = Omit<Graph, "dot"> & { svg: string };

export type ToPage =
  | { kind: "pictures"; pictures: Picture[] }
  | { kind: "problem"; text: string }
  | { kind: "cursor"; uri: string; line: number };

export type FromPage = { kind: "ready" } | { kind: "go"; location: Location };
