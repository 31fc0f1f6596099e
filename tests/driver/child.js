// Runs a program for a test. It has a process group of its own, so that one that hangs can be ended
// with all that it started.
import { spawn } from "node:child_process";

const LIMIT_SECONDS = 300;
const running = new Set();

function end(child) {
  try {
    process.kill(-child.pid, "SIGKILL");
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

process.on("exit", () => running.forEach(end));

/** Gives `status` (a number, or why there is none), `stdout`, and `output`, which has both streams. */
export function run([program, ...words], cwd) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const child = spawn(program, words, { cwd, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const result = { stdout: "", output: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => {
    result.stdout += text;
    result.output += text;
  });
  child.stderr.setEncoding("utf8").on("data", (text) => (result.output += text));
  const timer = setTimeout(() => {
    result.status = `no end after ${LIMIT_SECONDS} s`;
    end(child);
    child.stdout.destroy();
    child.stderr.destroy();
  }, LIMIT_SECONDS * 1000);
  if (child.pid) running.add(child);
  child.on("error", reject).on("close", (code, signal) => {
    clearTimeout(timer);
    running.delete(child);
    resolve({ status: code ?? signal, ...result });
  });
  return promise;
}
