// The editor's side of the Language Server Protocol, for the benchmark and the tests of `mbt lsp`.
import { spawn } from "node:child_process";
import { once } from "node:events";

export class Editor {
  #bytes = Buffer.alloc(0);
  #lastId = 0;
  /** @type {Map<string, number>} */
  #versions = new Map();
  /** @type {Set<{wanted: (message: any) => boolean} & PromiseWithResolvers<any>>} */
  #waiting = new Set();

  /** @param {string} program @param {import("node:child_process").SpawnOptions} [options] */
  constructor(program, options) {
    this.server = spawn(program, ["lsp"], { ...options, stdio: ["pipe", "pipe", "inherit"] });
    this.server.stdout?.on("data", (piece) => this.#read(piece));
    this.ended = once(this.server, "close").then(([status, signal]) => {
      for (const { reject } of this.#waiting) reject(new Error(`the server ended with ${status ?? signal}`));
      return status;
    });
  }

  /** @param {Buffer} piece */
  #read(piece) {
    this.#bytes = Buffer.concat([this.#bytes, piece]);
    for (let start; (start = this.#bytes.indexOf("\r\n\r\n") + 4) >= 4; ) {
      const end = start + parseInt(this.#bytes.toString("ascii", "Content-Length:".length, start));
      if (this.#bytes.length < end) return;
      const message = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(this.#bytes.subarray(start, end)));
      this.#bytes = this.#bytes.subarray(end);
      for (const waiter of this.#waiting) {
        if (waiter.wanted(message) && this.#waiting.delete(waiter)) waiter.resolve(message);
      }
    }
  }

  /** The next such message. @param {(message: any) => boolean} wanted @returns {Promise<any>} */
  next(wanted) {
    const waiter = { wanted, ...Promise.withResolvers() };
    this.#waiting.add(waiter);
    return waiter.promise;
  }

  /** @param {string | Buffer} body */
  send(body) {
    this.server.stdin?.write(Buffer.concat([`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n`, body].map((part) => Buffer.from(part))));
  }

  /** @param {string} method @param {unknown} [params] */
  notify(method, params) {
    this.send(JSON.stringify({ jsonrpc: "2.0", method, params }));
  }

  /** Throws the server's error, if any. @param {string} method @param {unknown} [params] */
  async request(method, params) {
    const id = ++this.#lastId;
    this.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
    const { result, error } = await this.next((message) => message.id === id);
    if (error) throw Object.assign(new Error(error.message), error);
    return result;
  }

  /**
   * The next diagnostics of the document as it now is.
   * @param {string} uri @param {(diagnostics: any[]) => boolean} [wanted] @returns {Promise<any[]>}
   */
  async diagnostics(uri, wanted = () => true) {
    const version = this.#versions.get(uri);
    const message = await this.next(
      ({ params }) => params?.uri === uri && params.version === version && wanted(params.diagnostics),
    );
    return message.params.diagnostics;
  }

  /** @param {string} uri */
  #revise(uri) {
    const version = (this.#versions.get(uri) ?? 0) + 1;
    this.#versions.set(uri, version);
    return { uri, version };
  }

  /** Gives the first diagnostics. @param {string} uri @param {string} text */
  open(uri, text) {
    this.notify("textDocument/didOpen", { textDocument: { ...this.#revise(uri), languageId: "mbt-model", text } });
    return this.diagnostics(uri);
  }

  /** Likewise. @param {string} uri @param {...{range?: object, text: string}} contentChanges */
  change(uri, ...contentChanges) {
    this.notify("textDocument/didChange", { textDocument: this.#revise(uri), contentChanges });
    return this.diagnostics(uri);
  }

  /** Gives the server's exit status. */
  async quit() {
    await this.request("shutdown");
    this.notify("exit");
    return this.ended;
  }
}
