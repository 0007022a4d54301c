//! Long computations run in a worker: a second instance of this program, with a memory of its own. Static hosts
//! cannot send the headers that shared memory needs, so the input and the result are copied.

use anyhow::{Context, Result, anyhow};
use js_sys::Uint8Array;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::{host, yield_now};
use crate::language::Language;
use crate::platform::Progress;

type Work<Input, Output> = fn(Input, &Progress) -> Result<Output>;
type Entry = fn(usize, &[u8]) -> Result<Vec<u8>>;

/// Functions are named by their places in the module's table, which are the same in every instance.
#[derive(Deserialize, Serialize)]
struct Header {
    entry: usize,
    work: usize,
    language: Language,
}

/// The worker can read files, but has no GPU.
pub async fn compute<Input, Output>(work: Work<Input, Output>, input: Input, progress: &Progress) -> Result<Output>
where
    Input: Serialize + DeserializeOwned,
    Output: Serialize + DeserializeOwned,
{
    let entry: Entry = run::<Input, Output>;
    let mut request =
        rmp_serde::to_vec(&Header { entry: entry as usize, work: work as usize, language: Language::current() })?;
    rmp_serde::encode::write_named(&mut request, &input)?;
    drop(input);
    let progress = progress.clone();
    let report = Closure::new(move |activity: String, share| progress.report(activity, share).is_ok());
    let reply = host::compute(request, &report).await.map_err(|error| match host::message(&error) {
        message if message.is_empty() => too_large(),
        message => anyhow!(message),
    })?;
    let reply = Uint8Array::from(reply);
    // Here it is held twice for a moment, and a failed allocation would end the page.
    let mut room = [Vec::<u8>::new(), Vec::new()];
    room.iter_mut().try_for_each(|room| room.try_reserve_exact(reply.length() as usize)).map_err(|_| too_large())?;
    drop(std::hint::black_box(room));
    let bytes = reply.to_vec();
    yield_now().await;
    let output = rmp_serde::from_slice(&bytes)?;
    yield_now().await;
    Ok(output)
}

fn too_large() -> anyhow::Error {
    anyhow!(tr!("it is too large for the browser's memory. The desktop program takes larger files"))
}

fn run<Input: DeserializeOwned, Output: Serialize>(work: usize, input: &[u8]) -> Result<Vec<u8>> {
    // SAFETY: `compute` made this number from a function of this very type.
    let work = unsafe { std::mem::transmute::<usize, Work<Input, Output>>(work) };
    let progress = Progress::with_listener(host::report);
    rmp_serde::to_vec_named(&work(rmp_serde::from_slice(input)?, &progress)?).context("cannot send the result")
}

/// What `web/worker.js` calls.
#[wasm_bindgen]
pub fn serve(request: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut rest = request;
    let header: Header = rmp_serde::from_read(&mut rest)?;
    header.language.make_current();
    // SAFETY: as in `run`.
    let entry = unsafe { std::mem::transmute::<usize, Entry>(header.entry) };
    entry(header.work, rest).map_err(|error| JsError::new(&format!("{error:#}")))
}
