//! A Web Worker that serves the page's jobs, one at a time. It posts arrays of replies, and whenever it
//! is ready for a request, the bytes that name the game whose solution it keeps.

use std::mem;

use js_sys::{Array, Date, Uint8Array};
use penney_arcade::{kept_topic, serve};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// The least milliseconds between posts. Each one wakes the page, on a core that a worker could use.
const POST_INTERVAL: f64 = 50.0;

fn main() {
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(|event: MessageEvent| {
        let request = Uint8Array::new(&event.data()).to_vec();
        let mut outbox = Outbox::default();
        // A throw reaches the page as a failed job.
        serve(&request, &mut |reply| outbox.add(&reply)).unwrap_throw();
        outbox.flush();
        post_ready();
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    post_ready();
}

/// Posts a job's first reply at once, and gathers those that come hard on its heels.
#[derive(Default)]
struct Outbox {
    replies: Array,
    posted_at: f64,
}

impl Outbox {
    fn add(&mut self, reply: &[u8]) {
        if reply.is_empty() {
            return self.flush();
        }
        self.replies.push(&Uint8Array::from(reply));
        // The clock can be set back.
        if (Date::now() - self.posted_at).abs() >= POST_INTERVAL {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if self.replies.length() > 0 {
            let replies: Array = mem::take(&mut self.replies);
            post(&replies);
            self.posted_at = Date::now();
        }
    }
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post_ready() {
    post(&Uint8Array::from(&kept_topic()[..]));
}

fn post(message: &JsValue) {
    scope().post_message(message).unwrap_throw();
}
