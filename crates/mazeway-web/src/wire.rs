//! Values on their way to and from JavaScript.

use std::str::FromStr;

use mazeway::Cell;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::answer::Answer;
use crate::refusal::Refusal;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &JsValue);
}

/// A typed array, which crosses as it is and not number by number.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub(crate) struct Typed<T: JsCast>(#[serde(with = "serde_wasm_bindgen::preserve")] pub(crate) T);

pub(crate) type Bytes = Typed<js_sys::Uint8Array>;
pub(crate) type Wholes = Typed<js_sys::Uint32Array>;
pub(crate) type Floats = Typed<js_sys::Float64Array>;

impl<T: JsCast> Typed<T> {
    pub(crate) fn of<'a, N>(numbers: &'a [N]) -> Self
    where
        T: From<&'a [N]>,
    {
        Self(numbers.into())
    }
}

/// A cell as `[row, column]`.
pub(crate) type Place = (usize, usize);

pub(crate) fn place(cell: Cell) -> Place {
    (cell.row, cell.col)
}

/// What the page hears while a job runs.
#[derive(Serialize)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub(crate) enum News {
    /// The share of the work that is done.
    Done(f64),
    /// The answer if the page ends the worker now, and its sentence if memory runs out.
    Checkpoint {
        answer: Answer,
        starved: String,
    },
    /// The next route of a list or a sample.
    Route(Answer),
    /// The judge's lines for the next cases. An undecided one has none.
    Outputs(Vec<Option<String>>),
    Panic(String),
}

pub(crate) fn tell(news: &News) {
    post_message(&converted(news));
}

pub(crate) fn serve<J: DeserializeOwned, R: Serialize>(
    job: JsValue,
    work: fn(J) -> Result<R, Refusal>,
) -> Result<JsValue, JsValue> {
    let reply = serde_wasm_bindgen::from_value(job).map_err(Refusal::of).and_then(work);
    reply.map(|reply| converted(&reply)).map_err(|refusal| converted(&refusal))
}

fn converted(value: &impl Serialize) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true);
    value.serialize(&serializer).expect("no reply holds a number that JavaScript lacks")
}

/// What was typed into a control, if anything was. `expected` says what belongs there.
pub(crate) fn typed<T: FromStr>(text: &str, expected: &str) -> Result<Option<T>, Refusal> {
    let text = Some(text.trim()).filter(|text| !text.is_empty());
    text.map(|text| text.parse().map_err(|_| Refusal::of(expected))).transpose()
}
