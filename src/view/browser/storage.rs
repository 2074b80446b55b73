//! The browser's `localStorage`, which the user's preferences are kept in.

use std::io;

use wasm_bindgen::prelude::*;

use crate::view::preferences::Store;

const ITEM: &str = "surefoot settings";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = getItem)]
    fn get_item(name: &str) -> Result<Option<String>, JsValue>;

    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = setItem)]
    fn set_item(name: &str, text: &str) -> Result<(), JsValue>;
}

pub struct LocalStorage;

impl Store for LocalStorage {
    fn place(&self) -> String {
        format!("\"{ITEM}\" in the browser's local storage")
    }

    /// Storage that is blocked is worth a message only once there is something to remember.
    fn read(&self) -> io::Result<String> {
        Ok(get_item(ITEM).ok().flatten().unwrap_or_default())
    }

    fn write(&self, text: &str) -> io::Result<()> {
        set_item(ITEM, text).map_err(|_| io::Error::other("the storage is blocked or full"))
    }
}
