//! Starts a program in a page, and gives it a place for its files and its last words.

use std::io;
use std::path::Path;

use wasm_bindgen::prelude::*;

use crate::Result;
use crate::files::disk::{STORE, Store};

#[wasm_bindgen(module = "/src/platform/browser/page.js")]
extern "C" {
    #[wasm_bindgen(js_name = showMessage)]
    fn show_message(text: &str);
    #[wasm_bindgen(js_name = watchForTraps)]
    fn watch_for_traps();
    #[wasm_bindgen(js_name = readStored)]
    fn read_stored(key: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = writeStored)]
    fn write_stored(key: &str, bytes: &[u8]) -> Option<String>;
}

pub fn run(program: impl Future<Output = Result<()>> + 'static) -> Result<()> {
    std::panic::set_hook(Box::new(|panic| show_message(&format!("The program has stopped: it {panic}"))));
    watch_for_traps();
    STORE.get_or_init(|| Store { read, write });
    wasm_bindgen_futures::spawn_local(async {
        program.await.unwrap_or_else(|cause| show_message(&format!("The program has stopped: {cause}")));
    });
    Ok(())
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_stored(&path.to_string_lossy()).ok_or_else(|| io::ErrorKind::NotFound.into())
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_stored(&path.to_string_lossy(), bytes).map_or(Ok(()), |refusal| Err(io::Error::other(refusal)))
}
