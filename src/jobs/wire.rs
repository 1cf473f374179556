//! The bytes between a page and its worker. Both come from one build, so they need no version.
//!
//! A request is a job's name followed by the job, and for a stream by a [`Portion`]. The worker
//! replies with the job's output, or the stream's pieces, and then says that it is idle by sending
//! `null`, as it also does on starting.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Job, Portion, Served, Stream};

pub fn request<S: Served>(work: &S) -> Vec<u8> {
    encode(&(S::NAME, work))
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    // Only sequences of unknown length fail to encode. No bytes would then fail to decode.
    postcard::to_allocvec(value).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// A [`Stream`] with its game's type forgotten, so that one copy of a view serves every game.
#[derive(Clone, PartialEq)]
pub struct Simulation<R> {
    request: Vec<u8>,
    pub no_results: R,
}

impl<R> Simulation<R> {
    pub fn of(game: &impl Stream<Results = R>) -> Self {
        Self { request: request(game), no_results: game.no_results() }
    }

    pub fn request(&self, portion: Portion) -> Vec<u8> {
        [&self.request[..], &encode(&portion)].concat()
    }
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
                let (stream, portion): (S, Portion) = decode(body)?;
                stream.play(portion, &mut |piece| reply(encode(&piece)));
                Some(())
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

/// Makes a module's work known to the worker, as its `HANDLERS`: `serve!(job Verdict, stream Game)`.
macro_rules! serve {
    ($($kind:ident $work:ty),* $(,)?) => {
        $(impl $crate::jobs::Served for $work {
            const NAME: &'static str = concat!(module_path!(), stringify!($work));
        })*

        pub const HANDLERS: &[$crate::jobs::wire::Handler] =
            &[$($crate::jobs::wire::Handler::$kind::<$work>()),*];
    };
}
pub(crate) use serve;
