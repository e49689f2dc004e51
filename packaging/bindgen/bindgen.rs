//! `bindgen WASM FOLDER` does what `wasm-bindgen --target web` does, and builds in a fraction of the time.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [program, folder] = &arguments[..] else { return Err("usage: bindgen WASM FOLDER".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(program).web(true)?.omit_default_module_path(false).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
