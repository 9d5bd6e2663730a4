//! What a job may spend.

use std::time::Duration;

use mazeway::{Budget, Limit};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::refusal::Refusal;
use crate::wire::{News, tell, typed};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

/// As they were typed. An empty one has its default.
#[derive(Default, Deserialize)]
pub(crate) struct Limits {
    seconds: String,
    mebibytes: String,
    seed: String,
}

const DEFAULT_SECONDS: f64 = 60.0;
/// Phones end a tab long before it has the 4 GiB that WebAssembly can address.
const DEFAULT_MEBIBYTES: f64 = 1024.0;

pub(crate) fn now() -> Duration {
    Duration::from_micros((milliseconds() * 1e3) as u64)
}

pub(crate) fn control(limit: Limit) -> Option<&'static str> {
    match limit {
        Limit::Time => Some("“Time limit”"),
        Limit::Memory => Some("“Memory limit”"),
        _ => None,
    }
}

impl Limits {
    pub(crate) fn time(&self) -> Result<Duration, Refusal> {
        let expected = "“Time limit” is a number of seconds, or 0 for no limit";
        match typed(&self.seconds, expected)?.unwrap_or(DEFAULT_SECONDS) {
            0.0 => Ok(Duration::MAX),
            seconds if seconds > 0.0 => {
                Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
            }
            _ => Err(Refusal::of(expected)),
        }
    }

    pub(crate) fn seed(&self) -> Result<u64, Refusal> {
        Ok(typed(&self.seed, "“Seed” is a whole number, from 0 to 2^64 - 1")?.unwrap_or(0))
    }

    /// It tells the page how much is done.
    pub(crate) fn budget(&self) -> Result<Budget, Refusal> {
        let expected = "“Memory limit” is a number of MiB above 0";
        let mebibytes = Some(typed(&self.mebibytes, expected)?.unwrap_or(DEFAULT_MEBIBYTES));
        let mebibytes = mebibytes.filter(|&it| it > 0.0).ok_or_else(|| Refusal::of(expected))?;
        let budget = Budget::default().threads(1).clock(now).time(self.time()?).seed(self.seed()?);
        Ok(budget
            .memory((mebibytes * f64::from(1 << 20)) as u64)
            .on_progress(|progress| progress.done.into_iter().for_each(|it| tell(&News::Done(it)))))
    }
}
