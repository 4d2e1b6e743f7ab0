// What web/build writes for crates/wasm-referee. Only tsc reads this.

export function bindings(): {
  (source: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  judge(position: string): string;
  play(position: string, next?: string): string;
};
