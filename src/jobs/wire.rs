//! The bytes between a page and its worker. Both come from one build, so they need no version.
//!
//! A request is a job's name followed by the job. The worker replies with the job's output, or a
//! stream's items, and then says that it is idle by sending `null`, as it also does on starting.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Job, Stream};

pub fn request(name: &str, job: &impl Serialize) -> Vec<u8> {
    encode(&(name, job))
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    // Only sequences of unknown length fail to encode. No bytes would then fail to decode.
    postcard::to_allocvec(value).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// Sends the bytes of one reply.
pub type Reply<'a> = &'a mut dyn FnMut(Vec<u8>);

/// How a worker serves one kind of request.
#[derive(Clone, Copy, Debug)]
pub struct Handler {
    pub name: &'static str,
    serve: fn(&[u8], Reply) -> Option<()>,
}

impl Handler {
    pub const fn job<J: Job>() -> Self {
        Self {
            name: J::NAME,
            serve: |body, reply| decode(body).map(|job: J| reply(encode(&job.run()))),
        }
    }

    pub const fn stream<S: Stream>() -> Self {
        Self {
            name: S::NAME,
            serve: |body, reply| {
                decode(body).map(|stream: S| stream.run(&mut |item| reply(encode(&item))))
            },
        }
    }

    /// Serves the request with whichever of the handlers it names.
    pub fn dispatch(
        mut handlers: impl Iterator<Item = Self>,
        request: &[u8],
        reply: Reply,
    ) -> Option<()> {
        let (name, body) = postcard::take_from_bytes::<&str>(request).ok()?;
        (handlers.find(|handler| handler.name == name)?.serve)(body, reply)
    }
}
