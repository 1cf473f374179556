//! One Web Worker, which lives as long as its handle.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::MessageEvent;

use crate::jobs::kept::Topic;

#[wasm_bindgen(raw_module = "./spawn.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = spawnWorker)]
    fn spawn_worker() -> Result<web_sys::Worker, JsValue>;
}

pub enum Message {
    /// It has started, or finished a request, and keeps the solution of this game.
    Idle(Topic),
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
            let bytes = |array: JsValue| Uint8Array::new(&array).to_vec();
            on_message(
                match event.dyn_ref().map(|message| MessageEvent::data(message).dyn_into()) {
                    Some(Ok(replies)) => {
                        Message::Replies(Array::iter(&replies).map(bytes).collect())
                    }
                    Some(Err(topic)) => Message::Idle(Topic(bytes(topic))),
                    None => Message::Crashed,
                },
            );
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
