//! Writes a module and its JavaScript for `web/build`. It is wasm-bindgen's own tool, in the version
//! of the lock file, so that nothing need be installed.

use std::{env, error::Error, fs, path::Path};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bind MODULE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .out_name("goren")
        .remove_name_section(true)
        .omit_default_module_path(true)
        .no_modules(true)?
        .generate(folder)?;

    // The script has room for one instance. As a function it gives a new one for each `load()`,
    // and after a crash.
    let path = Path::new(folder).join("goren.js");
    let script = fs::read_to_string(&path)?;
    fs::write(
        path,
        format!("export function bindings() {{\n{script}\nreturn wasm_bindgen;\n}}\n"),
    )?;
    Ok(())
}
