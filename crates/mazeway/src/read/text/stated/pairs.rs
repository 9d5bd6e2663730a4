//! Which cell a pair of numbers means. It is row and column in some files and x and y in others,
//! counted from 0 or from 1. The right way puts every end on an open cell.

use super::words::{Axis, Coordinate};
use crate::read::error::ReadError;
use crate::read::message::{Draft, Note, words};
use crate::read::options::Setting;
use crate::read::reading::Reading;
use crate::{Cell, Solver};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    RowCol,
    XY,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pair {
    /// Where they are named: row before column, and x before y.
    numbers: [usize; 2],
    pub(crate) named: Option<Order>,
}

impl Pair {
    pub(super) fn all_in(numbers: &[Coordinate]) -> Option<Vec<Self>> {
        let pair = |pair: &[Coordinate]| {
            let &[(a, first), (b, second)] = pair else { return None };
            let (numbers, named) = match (first, second) {
                (None, None) => ([a, b], None),
                (Some(Axis::Row), Some(Axis::Col)) => ([a, b], Some(Order::RowCol)),
                (Some(Axis::Col), Some(Axis::Row)) => ([b, a], Some(Order::RowCol)),
                (Some(Axis::X), Some(Axis::Y)) => ([a, b], Some(Order::XY)),
                (Some(Axis::Y), Some(Axis::X)) => ([b, a], Some(Order::XY)),
                _ => return None,
            };
            Some(Self { numbers, named })
        };
        numbers.chunks(2).map(pair).collect()
    }

    /// Some programs call the row x, but none calls the column a row.
    pub(crate) fn cell(self, order: Order, base: usize) -> Cell {
        let [a, b] = self.numbers.map(|number| number.wrapping_sub(base));
        if order == Order::RowCol || self.named == Some(Order::RowCol) {
            Cell::new(a, b)
        } else {
            Cell::new(b, a)
        }
    }
}

/// The ends under one way of counting.
#[derive(Clone)]
struct Ends {
    order: Order,
    base: usize,
    start: Option<Cell>,
    goals: Vec<Cell>,
}

impl Ends {
    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.start.iter().chain(&self.goals).copied()
    }

    fn settings(&self) -> Vec<Setting> {
        let from = self.start.map(|cell| Setting::From(Some(cell)));
        from.into_iter().chain(self.goals.first().map(|&cell| Setting::To(Some(cell)))).collect()
    }
}

/// Gives `reading` the ends that it has no marks for, or a fault that says why not. `usual` is
/// the order that the rest of the file suggests, and `route` a solution that it gives.
pub(super) fn mark(
    start: Option<Pair>,
    goals: &[Pair],
    route: &[Pair],
    usual: Option<Order>,
    reading: &mut Reading,
) {
    let marks = &reading.marks;
    let lacks =
        [start.is_some() && marks.start.is_none(), !goals.is_empty() && marks.goals.is_empty()];
    let named = start.iter().chain(goals).find_map(|pair| pair.named);
    let is_walkable =
        |&order: &Order| route.iter().all(|pair| reading.grid.is_open(pair.cell(order, 0)));
    let walkable = Vec::from_iter([Order::RowCol, Order::XY].into_iter().filter(is_walkable));
    let shown = if let [only] = walkable[..] { Some(only) } else { None };
    let usual = named.or(shown).or(usual);
    let orders = if usual == Some(Order::XY) {
        [Order::XY, Order::RowCol]
    } else {
        [Order::RowCol, Order::XY]
    };
    let under = |base| {
        orders.map(|order| {
            let goals = goals.iter().map(|pair| pair.cell(order, base)).collect();
            Ends { order, base, start: start.map(|pair| pair.cell(order, base)), goals }
        })
    };
    let outcome = choose([under(0), under(1)], usual.is_some(), reading);
    if lacks == [false; 2] {
        let is_stated = start.is_some() || !goals.is_empty();
        let note = "went by the marks, though the file gives other ends in numbers";
        reading.notes.extend((is_stated && outcome.is_err()).then(|| Note::guess(note)));
        return;
    }
    let marks = &mut reading.marks;
    match outcome {
        Ok(ends) => {
            let order = if ends.order == Order::XY { "x and y" } else { "row and column" };
            let note =
                format!("read the ends that the file gives as {order}, counted from {}", ends.base);
            let is_sure = ends.base == 0 && named == Some(ends.order);
            reading.notes.push(if is_sure { Note::fact(note) } else { Note::guess(note) });
            marks.start = marks.start.or(ends.start);
            marks.goals.extend(ends.goals.into_iter().filter(|_| lacks[1]));
        }
        Err(error) => {
            for (fault, _) in [&mut marks.start_fault, &mut marks.goal_fault]
                .into_iter()
                .zip(lacks)
                .filter(|(_, lacks)| *lacks)
            {
                fault.get_or_insert(error.clone());
            }
        }
    }
}

fn choose(
    [from_0, from_1]: [[Ends; 2]; 2],
    has_usual: bool,
    reading: &Reading,
) -> Result<Ends, ReadError> {
    let Reading { grid, marks, .. } = reading;
    let fits = |ends: &Ends| {
        ends.cells().all(|cell| grid.is_open(cell))
            && ends.start.zip(marks.start).is_none_or(|(stated, marked)| stated == marked)
            && (marks.goals.is_empty() || ends.goals.iter().all(|goal| marks.goals.contains(goal)))
    };
    let mut fitting: Vec<&Ends> = from_0.iter().filter(|ends| fits(ends)).collect();
    if fitting.is_empty() {
        // One end on a wall is a mistake. Only an end past the edge, or all on walls, suggests 1.
        let is_ruled_out = |ends: &Ends| {
            ends.cells().any(|cell| !grid.contains(cell))
                || !ends.cells().any(|cell| grid.is_open(cell))
        };
        let both = from_0.iter().zip(&from_1);
        fitting
            .extend(both.filter(|(zero, one)| is_ruled_out(zero) && fits(one)).map(|(_, one)| one));
    }
    let is_joined = |ends: &&Ends| {
        let goals = if ends.goals.is_empty() { &marks.goals } else { &ends.goals };
        let nearest = |start| Solver::new(grid).nearest(start, goals);
        !matches!(ends.start.or(marks.start).map(nearest), Some(Ok(None)))
    };
    let is_at_doors = |ends: &&Ends| {
        let doors = reading.doors.as_deref().unwrap_or_default();
        doors.len() == 2 && doors.iter().all(|&door| ends.cells().any(|cell| cell == door))
    };
    let help = {
        words("give them with ")
            + Setting::From(None)
            + " and "
            + Setting::To(None)
            + ", counted from 0"
    };
    match fitting[..] {
        [only] => Ok(only.clone()),
        [first, second] if has_usual || first.cells().eq(second.cells()) => Ok(first.clone()),
        [first, second] if is_joined(&first) != is_joined(&second) => {
            Ok(fitting.into_iter().find(is_joined).unwrap_or(first).clone())
        }
        [first, second] if is_at_doors(&first) != is_at_doors(&second) => {
            Ok(fitting.into_iter().find(is_at_doors).unwrap_or(first).clone())
        }
        [first, .., last] => {
            let message =
                "the file gives its ends in numbers that could be row and column, or x and y";
            let spelled = |ends: &Ends, help: Draft| {
                ends.settings().into_iter().fold(help, |help, setting| help + " " + setting)
            };
            let help = spelled(
                last,
                spelled(first, words("for row and column give")) + ", and for x and y",
            );
            Err(ReadError::new(message, help).suggesting(first.settings()))
        }
        [] => {
            let cells: Vec<String> =
                from_0[0].cells().take(2).map(|cell| cell.to_string()).collect();
            let size = format!("{}x{}", grid.rows(), grid.cols());
            let message = format!(
                "the file gives ends in numbers, {}, but in either order \
                 one is on a wall or off the {size} grid",
                cells.join(" and ")
            );
            Err(ReadError::new(message, help))
        }
    }
}
