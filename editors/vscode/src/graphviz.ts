import { execFile } from "node:child_process";

const LIMIT_SECONDS = 30;

/** Lays out a graph in the DOT language, and gives an SVG document. */
export function layOut(dot: string, signal: AbortSignal): Promise<string> {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const limits = { signal, timeout: LIMIT_SECONDS * 1000, maxBuffer: Infinity };
  const child = execFile("dot", ["-Tsvg"], limits, (error, svg) => {
    if (!error) resolve(svg);
    else if (error.code === "ENOENT") reject(new Error("Install Graphviz to draw models (on Debian: apt install graphviz)."));
    else reject(error.killed ? new Error(`Graphviz has not laid this model out in ${LIMIT_SECONDS} s.`) : error);
  });
  // If Graphviz ends before it has read all, its own status says why.
  child.stdin?.on("error", () => {}).end(dot);
  return promise;
}
