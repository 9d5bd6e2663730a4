//! A first row that numbers or names the columns of a matrix of costs, and such a first column.

use super::field::Field;
use super::fields::Shape;
use crate::read::error::ReadError;
use crate::read::message::Note;
use crate::read::scan::{self, Source};
use crate::read::text::page::Size;

/// Rows and columns that are looked at.
const SAMPLE: usize = 64;
/// So many numbers in order hardly come about by chance.
const SURE_COUNT: usize = 5;
/// Fewer are in order too often to be worth a doubt.
const LIKELY_COUNT: usize = 3;

/// Whether the first row and the first column are rulers.
#[derive(Default)]
pub(super) struct Rulers {
    pub(super) has_head: bool,
    pub(super) has_labels: bool,
    pub(super) notes: Vec<Note>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Costs,
    /// They count up, as costs may.
    NotedCosts,
    Ruler,
    Either,
}

/// `header` is the line above the rows, if it is a title or has one field fewer.
pub(super) fn find<'a>(
    source: Source<'a>,
    rows: impl Iterator<Item = &'a str> + Clone,
    shape: Shape,
    header: Option<&str>,
    size: Option<&Size>,
    is_cell: impl Fn(&str) -> bool,
) -> Result<Rulers, ReadError> {
    let table: Vec<Vec<&str>> = rows
        .clone()
        .take(SAMPLE)
        .map(|row| shape.fields(row).take(shape.width.min(SAMPLE)).collect())
        .collect();
    let count = rows.count();
    let states =
        |rows, cols| size.is_some_and(|size| size.second.is_some() && size.fits(rows, cols));
    if shape.is_packed() || shape.width < 2 || states(count, shape.width) {
        return Ok(Rulers::default());
    }
    let row = |at: usize, from: usize| {
        Vec::from_iter(table.get(at).into_iter().flatten().skip(from).copied())
    };
    let column = |at: usize, from: usize| {
        Vec::from_iter(table.iter().skip(from).filter_map(|row| row.get(at).copied()))
    };
    let is_label = |field: &&str| {
        field.is_empty() || field.starts_with(char::is_alphabetic) && !is_cell(field)
    };
    let is_index = |fields: &[&str]| {
        !fields.is_empty()
            && (first_of_run(fields).is_some()
                || is_alphabet(fields)
                || fields.iter().all(is_label))
    };
    let corner = table[0].first();
    let (has_head, has_labels) =
        if corner.is_some_and(is_label) && is_index(&row(0, 1)) && is_index(&column(0, 1)) {
            (true, true)
        } else if header.is_some_and(|header| leaves_room(header, shape)) && is_index(&column(0, 0))
        {
            (false, true)
        } else if let Some(found) =
            [(true, false), (false, true), (true, true)].into_iter().find(|&(head, labels)| {
                let [rows, cols] = [head, labels].map(usize::from);
                states(count - rows, shape.width - cols)
                    && (!head || is_index(&row(0, cols)))
                    && (!labels || is_index(&column(0, rows)))
            })
        {
            found
        } else {
            let head = if count > 1 { weigh(&row(0, 0), &row(1, 0)) } else { Verdict::Costs };
            let from = usize::from(head == Verdict::Ruler);
            let labels = column(0, from);
            let is_name = |field: &&str| field.chars().nth(1).is_some() && is_label(field);
            let side = match labels.len() > 1 && labels.iter().all(is_name) {
                true => Verdict::Ruler,
                false => weigh(&labels, &column(1, from)),
            };
            return settle(source, table[0].first().copied().unwrap_or(source.0), [head, side]);
        };
    let verdicts =
        [has_head, has_labels].map(|is| if is { Verdict::Ruler } else { Verdict::Costs });
    settle(source, source.0, verdicts)
}

fn settle(source: Source, place: &str, verdicts: [Verdict; 2]) -> Result<Rulers, ReadError> {
    let mut notes = Vec::new();
    for (verdict, [line, others]) in
        verdicts.into_iter().zip([["row", "columns"], ["column", "rows"]])
    {
        match verdict {
            Verdict::Costs => {}
            Verdict::NotedCosts => notes.push(Note::guess(format!(
                "read the first {line} as costs; if it numbers the {others}, delete it"
            ))),
            Verdict::Ruler => notes
                .push(Note::fact(format!("skipped the first {line}, which labels the {others}"))),
            Verdict::Either => {
                let message = format!("the first {line} could be costs, or number the {others}");
                let help =
                    "delete it, or say how many cells there are in a line `rows=N cols=N` above";
                return Err(source.error(place, message, help));
            }
        }
    }
    let [has_head, has_labels] = verdicts.map(|verdict| verdict == Verdict::Ruler);
    Ok(Rulers { has_head, has_labels, notes })
}

/// For the first row or column, beside the `next` one.
fn weigh(first: &[&str], next: &[&str]) -> Verdict {
    if is_alphabet(first) && first.len() >= LIKELY_COUNT {
        return Verdict::Ruler;
    }
    let Some(base) = first_of_run(first).filter(|_| first.len() > 1) else { return Verdict::Costs };
    let value = |field: &&str| {
        if let Field::Number(value) = Field::of(field) { Some(value.to_f64()) } else { None }
    };
    let steps = next.windows(2).map(|pair| Some(value(&pair[1])? - value(&pair[0])?));
    let mut steps = steps.map(|step| step.filter(|&step| step != 0.0));
    // On an even slope, the next line climbs as well.
    let is_slope =
        steps.next().flatten().is_some_and(|step| steps.all(|other| other == Some(step)));
    // A data frame writes its floats with a point, and its labels without.
    let is_set_off =
        next.iter().all(|field| field.contains('.') || value(field).is_none_or(f64::is_infinite))
            && next.iter().any(|field| scan::number(field).is_some());
    match (base, first.len()) {
        (0, _) if is_set_off => Verdict::Ruler,
        (0, ..LIKELY_COUNT) => Verdict::NotedCosts,
        (_, ..LIKELY_COUNT) => Verdict::Costs,
        _ if is_slope => Verdict::NotedCosts,
        (0, SURE_COUNT..) => Verdict::Ruler,
        (0, _) | (_, SURE_COUNT..) => Verdict::Either,
        _ => Verdict::NotedCosts,
    }
}

/// 0 or 1, if the fields count up from that.
pub(super) fn first_of_run(fields: &[&str]) -> Option<usize> {
    let base = scan::natural(fields.first()?).filter(|&base| base <= 1)?;
    fields
        .iter()
        .zip(base..)
        .all(|(field, count)| scan::natural(field) == Some(count))
        .then_some(base)
}

/// Whether the fields are `A`, `B`, `C` and so on, as far as there are letters.
fn is_alphabet(fields: &[&str]) -> bool {
    fields
        .iter()
        .zip(b'a'..=b'z')
        .all(|(field, letter)| field.as_bytes().eq_ignore_ascii_case(&[letter]))
}

/// Whether a header has no name, or that of an index, above the first field of each row.
fn leaves_room(header: &str, shape: Shape) -> bool {
    const INDEX_NAMES: [&str; 6] = ["", "id", "index", "row", "y", "unnamed: 0"];
    let is_index = |name: &str| INDEX_NAMES.iter().any(|known| known.eq_ignore_ascii_case(name));
    let width = shape.width_of(header);
    // Any title has one field, and a short one has two.
    let is_names = || {
        shape
            .fields(header)
            .all(|name| name.contains(|c: char| c.is_ascii_digit()) || name.len() == 1)
    };
    width == shape.width && shape.fields(header).next().is_some_and(is_index)
        || width + 1 == shape.width && width > 1 && is_names()
}
