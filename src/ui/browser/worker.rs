//! One Web Worker, which lives as long as its handle.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::MessageEvent;

#[wasm_bindgen(raw_module = "./spawn.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = spawnWorker)]
    fn spawn_worker() -> Result<web_sys::Worker, JsValue>;
}

pub enum Message {
    /// It has started, or finished a request.
    Idle,
    Replies(Vec<Vec<u8>>),
    /// It has panicked, or its download has failed or stalled.
    Crashed,
}

pub struct Worker {
    inner: web_sys::Worker,
    _listener: Closure<dyn Fn(web_sys::Event)>,
}

impl Worker {
    pub fn spawn(on_message: impl Fn(Message) + 'static) -> Option<Self> {
        let inner = spawn_worker().ok()?;
        let listener = Closure::<dyn Fn(web_sys::Event)>::new(move |event: web_sys::Event| {
            // Left alone, a worker's panic would go on to the window and pass for the page's own.
            event.prevent_default();
            on_message(match event.dyn_ref().map(MessageEvent::data) {
                Some(data) if data.is_null() => Message::Idle,
                Some(data) => {
                    let replies: Array = data.unchecked_into();
                    Message::Replies(
                        replies.iter().map(|reply| Uint8Array::new(&reply).to_vec()).collect(),
                    )
                }
                None => Message::Crashed,
            });
        });
        inner.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        inner.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Some(Self { inner, _listener: listener })
    }

    pub fn send(&self, request: &[u8]) {
        // Bytes can always be sent.
        _ = self.inner.post_message(&Uint8Array::from(request));
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.inner.set_onmessage(None);
        self.inner.set_onerror(None);
        self.inner.terminate();
    }
}
