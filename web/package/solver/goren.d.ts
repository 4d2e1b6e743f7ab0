// What web/build writes for crates/wasm. Only tsc reads this.

export function bindings(): {
  (source: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  answer(
    route: string,
    query: string,
    body: Uint8Array,
    id: number,
    megabytes: number | undefined,
    watcher: { shouldStop(): boolean; progress(json: string): void },
  ): Uint8Array<ArrayBuffer>;
};
