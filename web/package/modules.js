// Where the two modules of WebAssembly are, and how they are fetched.

import { GorenError } from "./errors.js";

/** @typedef {(address: URL | string) => Promise<BufferSource>} Read */

/** Bundlers know this form, and copy the files. Under one that does not, it is never called. */
const ADDRESSES = {
  referee: () => new URL("./referee/goren_bg.wasm", import.meta.url),
  solver: () => new URL("./solver/goren_bg.wasm", import.meta.url),
};

/** @type {Read} */
export async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  return response.arrayBuffer();
}

/**
 * What gives a module. It is read on the first call, and again only if that has failed.
 * @param {keyof typeof ADDRESSES} name
 * @param {Read} read
 * @param {URL | string} [given] its address, if it is not the usual one
 * @returns {() => Promise<WebAssembly.Module>}
 */
export function compiler(name, read, given) {
  /** @type {Promise<WebAssembly.Module> | null} */
  let compiled = null;
  const compile = async () => WebAssembly.compile(await read(given ?? ADDRESSES[name]()));
  /** @param {unknown} cause */
  const fail = (cause) => {
    compiled = null;
    const mend = `if it is elsewhere, give its address as load({ ${name} })`;
    throw new GorenError("not-loaded", `goren's ${name} did not load (${cause}); ${mend}`, cause);
  };
  return () => {
    compiled ??= compile().catch(fail);
    return compiled;
  };
}
