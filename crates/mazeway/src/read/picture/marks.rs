//! What the spots on the floor are: two ends, a route between them, or things lying about.

use super::pixels::{Colour, distance, project, saturation, tint, vector};
use super::spots::{Blob, Spot, blobs, is_route_cut, spot_at, tips};
use crate::model::counted;
use crate::read::error::ReadError;
use crate::read::message::{Note, words};
use crate::read::options::Setting;
use crate::read::reading::Marks;
use crate::{Cell, Grid};

/// Spots whose colours are closer than this belong together, as the cells of a route do.
const SAME_SPOT: f32 = 60.0;
/// What is further than this from the floor's colour is no smear of a brighter mark, but a dark one.
const BOLDEST_SMEAR: f32 = 100.0;
/// Fewer cells in a line may be marks and visited cells that happen to touch.
const SHORT_ROUTE: usize = 8;

#[derive(Default)]
pub(super) struct Meaning {
    pub(super) marks: Marks,
    pub(super) note: Option<Note>,
    /// Whether all the spots lie along one route.
    pub(super) is_route: bool,
    /// A cell that is filled with a colour which could be that of more walls.
    pub(super) unexplained: Option<Cell>,
    /// A mark that is not in the middle of its cell, as if the cells were others.
    pub(super) askew: Option<Cell>,
    /// Whether things that are no route lie off the middles of cells, or fill cells between thin walls.
    pub(super) is_cluttered: bool,
    /// Whether a wall lies across what would be a route between the ends.
    pub(super) is_route_cut: bool,
}

pub(super) struct Reader<'a> {
    pub(super) grid: &'a Grid,
    pub(super) floor: Colour,
    /// Whether cells are so small that JPEG may smear a colour over the next one.
    pub(super) may_smear: bool,
    /// Whether the walls are lines too thin to be a row of smaller cells.
    pub(super) has_hairlines: bool,
    /// The middle of each opening in the outer wall, if there is such a wall.
    pub(super) doors: &'a [Cell],
}

impl Reader<'_> {
    /// `spots` are in reading order. Those `outside` lie just beyond a door, and name its cell.
    pub(super) fn read(&self, spots: &[Spot], outside: &[Spot]) -> Meaning {
        let strays = spots.iter().filter(|spot| !spot.is_centred && !spot.is_ink).count();
        let has_strays = strays > 2 && 2 * strays > spots.len();
        let spots =
            Vec::from_iter(spots.iter().copied().filter(|spot| !self.is_spill(spot, spots)));
        let groups = blobs(self.grid, &spots, |_, _| true);
        let blobs = blobs(self.grid, &spots, |a, b| {
            a.is_ink == b.is_ink && distance(a.colour, b.colour) < SAME_SPOT
        });
        let tips = tips(self.grid, &spots).filter(|_| groups.len() == 1);
        let mut lone = self.lone(&blobs);
        if lone.len() < 2 && tips.is_none() {
            let more =
                outside.iter().filter(|spot| lone.iter().all(|other| other.cell != spot.cell));
            lone.extend(Vec::from_iter(more));
        }
        let is_lone = |spot: &Spot| lone.iter().any(|other| other.cell == spot.cell);
        let has_two_doors = self.doors.len() == 2;
        let is_at_door = |tips: [Spot; 2]| tips.iter().any(|tip| self.doors.contains(&tip.cell));
        // A short route with a visited cell beside it has one tip that is no end.
        let outshines = |tips: [Spot; 2]| {
            let dullest = saturation(tips[0].colour).min(saturation(tips[1].colour));
            let mut inner = lone.iter().filter(|spot| tips.iter().all(|tip| tip.cell != spot.cell));
            spots.len() < SHORT_ROUTE && inner.any(|spot| saturation(spot.colour) > 1.2 * dullest)
        };
        let fact = |text: String| Some(Note::fact(text));
        let (marks, note) = match (tips, &lone[..]) {
            (Some(tips), _)
                if tips.iter().all(is_lone) && !outshines(tips)
                    || spots.len() >= SHORT_ROUTE
                        && lone.len() == 1
                        && tips.iter().any(|&tip| is_lone(&tip) && !self.is_by_door(tip))
                    || !has_two_doors
                        && (lone.len() < 2 || spots.len() == 3 || is_at_door(tips)) =>
            {
                ends(tips, if spots.len() > 2 { "ends of the drawn route" } else { "marks" })
            }
            // Visited cells may prolong the line past an end.
            (Some(_), lone @ [_, _])
                if spots.len() >= SHORT_ROUTE
                    && let Some(pair) = green_and_red(lone) =>
            {
                ends(pair, "green and the red mark")
            }
            (Some(tips), _) if has_two_doors && self.lead_out(tips) => {
                (Marks::default(), fact("read the drawn route as floor".into()))
            }
            (None, &[first, second]) if spots.len() <= 2 => ends([first, second], "marks"),
            // A route that leads elsewhere puts the marks in doubt.
            (None, &[first, second])
                if !has_two_doors || !self.joins_doors(&groups) || groups.len() == 1 =>
            {
                ends([first, second], "marks, with all else on the floor ignored,")
            }
            (None, lone)
                if lone.len() == spots.len()
                    && let Some(pair) = green_and_red(lone) =>
            {
                ends(pair, "green and the red mark, with the others ignored,")
            }
            (None, []) if spots.is_empty() => (Marks::default(), None),
            (None, &[mark]) if spots.len() <= 1 && !has_two_doors => self.one_end(mark),
            (None, lone)
                if has_two_doors
                    && (lone.iter().all(|&mark| self.is_by_door(mark))
                        && (lone.len() + spots.len() <= 2 || lone.is_empty())
                        || self.joins_doors(&groups)) =>
            {
                (
                    Marks::default(),
                    fact(format!(
                        "read {} with marks or colour as floor",
                        counted(spots.len().max(1), "cell")
                    )),
                )
            }
            _ => {
                let note = Note::guess(format!(
                    "read {} with marks or colour as floor",
                    counted(spots.len(), "cell")
                ));
                (
                    unknown_ends("the marks in this picture do not show one start and one goal"),
                    Some(note),
                )
            }
        };
        let ends = match (marks.start, marks.goals.first()) {
            (Some(start), Some(&goal)) => vec![start, goal],
            _ if has_two_doors => self.doors.to_vec(),
            _ => Vec::new(),
        };
        let filled = unexplained(&groups, &ends, is_lone);
        let is_cluttered = has_strays || filled.is_some() && self.grid.has_thin_walls();
        // Between thin walls, a coloured cell is no wall.
        let unexplained = filled.filter(|_| !self.grid.has_thin_walls());
        let askew = groups.iter().find_map(|group| match group.spots[..] {
            [spot] if spot.is_askew && !self.doors.contains(&spot.cell) && !self.has_hairlines => {
                Some(spot.cell)
            }
            _ => None,
        });
        let is_route_cut = is_route_cut(self.grid, &spots, &groups, &ends);
        Meaning {
            marks,
            note,
            is_route: tips.is_some(),
            unexplained,
            askew,
            is_cluttered,
            is_route_cut,
        }
    }

    fn boldness(&self, spot: &Spot) -> [f32; 3] {
        std::array::from_fn(|i| vector(spot.colour)[i] - vector(self.floor)[i])
    }

    /// Whether a spot is only the edge of a mark in the next cell, or JPEG's smear of it, or the
    /// tip of an arrow.
    fn is_spill(&self, spot: &Spot, spots: &[Spot]) -> bool {
        let Cell { row, col } = spot.cell;
        let around = (row.saturating_sub(1)..=row + 1)
            .flat_map(|row| (col.saturating_sub(1)..=col + 1).map(move |col| Cell::new(row, col)));
        let dot = |a: [f32; 3], b: [f32; 3]| (0..3).map(|i| a[i] * b[i]).sum::<f32>();
        let is_fainter = |other: &Spot| {
            let (a, b) = (self.boldness(spot), self.boldness(other));
            let is_faint = dot(a, a) < (dot(b, b) / 6.0).min(BOLDEST_SMEAR.powi(2));
            self.may_smear && is_faint && dot(a, b) > 0.0 && !spot.is_full
        };
        let mut others = around.filter_map(|cell| spot_at(spots, cell));
        spot.is_ink && !spot.is_centred
            || others.any(|other| other.is_centred && (!spot.is_centred || is_fainter(other)))
    }

    /// The blobs of one cell, or across one door; of more than two, those whose colour no other has.
    fn lone(&self, blobs: &[Blob]) -> Vec<Spot> {
        let single = blobs.iter().filter_map(|Blob { spots }| {
            let on_side = |side: fn(Cell) -> usize, last: usize| {
                [0, last].iter().any(|&at| spots.iter().all(|spot| side(spot.cell) == at))
            };
            let is_across_door = (on_side(|cell| cell.row, self.grid.rows() - 1)
                || on_side(|cell| cell.col, self.grid.cols() - 1))
                && !self.grid.has_thin_walls();
            let at_door =
                || spots.iter().find(|spot| is_across_door && self.doors.contains(&spot.cell));
            if spots.len() == 1 { Some(spots[0]) } else { at_door().copied() }
        });
        let single = Vec::from_iter(single);
        let mut trails = Vec::from_iter(
            blobs
                .iter()
                .filter(|blob| blob.spots.len() > 2)
                .flat_map(|blob| &blob.spots)
                .map(|spot| spot.colour),
        );
        trails.sort_unstable();
        trails.dedup();
        // A route may break into pieces, and these are no marks: a dash leaves a paler one.
        let is_piece = |spot: &Spot| {
            let is_like = |&trail: &Colour| {
                let (_, off) = project(vector(spot.colour), [self.floor, trail].map(vector));
                distance(trail, spot.colour) < SAME_SPOT || !spot.is_full && off < SAME_SPOT / 3.0
            };
            !self.doors.contains(&spot.cell) && trails.iter().any(is_like)
        };
        if single.len() <= 2 {
            return single.into_iter().filter(|spot| !is_piece(spot)).collect();
        }
        let mut tally: Vec<(Colour, usize)> = Vec::new();
        let is_alike = |a: Colour, b: Colour| distance(a, b) < SAME_SPOT;
        for colour in blobs.iter().map(|blob| blob.spots[0].colour) {
            match tally.iter_mut().find(|(other, _)| is_alike(*other, colour)) {
                Some((_, count)) => *count += 1,
                None => tally.push((colour, 1)),
            }
        }
        let is_unique = |spot: &Spot| {
            let alike = tally.iter().filter(|(colour, _)| is_alike(*colour, spot.colour));
            alike.map(|(_, count)| count).sum::<usize>() <= 1
        };
        single
            .into_iter()
            .filter(|spot| is_unique(spot) && (spot.is_full || !is_piece(spot)))
            .collect()
    }

    /// Whether a route ends at the two doors, or a cell short of them.
    fn lead_out(&self, tips: [Spot; 2]) -> bool {
        self.doors
            .iter()
            .all(|&door| tips.iter().any(|tip| tip.cell.moves_without_walls(door) <= 1))
    }

    fn is_by_door(&self, mark: Spot) -> bool {
        self.doors.iter().any(|&door| mark.cell.moves_without_walls(door) <= 1)
    }

    fn joins_doors(&self, groups: &[Blob]) -> bool {
        groups.iter().any(|group| self.doors.iter().all(|&door| group.reaches(door)))
    }

    /// The other end is the one door, or the far corner from a mark in a corner.
    fn one_end(&self, mark: Spot) -> (Marks, Option<Note>) {
        let door =
            self.doors.iter().copied().find(|&door| self.doors.len() == 1 && door != mark.cell);
        let (name, start, goal) = match rank(&mark) == GOAL_RANK {
            true => ("goal", door, Some(mark.cell)),
            false => ("start", Some(mark.cell), door),
        };
        let rest = if door.is_some() { ", and the opening as the other end" } else { "" };
        let note = Note::guess(format!("read the one mark as the {name}, {}{rest}", mark.cell));
        let corners = [Cell::new(0, 0), Cell::new(self.grid.rows() - 1, self.grid.cols() - 1)];
        let mut marks = unknown_ends(&format!("this picture marks only one end, at {}", mark.cell));
        let is_in_corner =
            [start, goal].into_iter().zip(corners).any(|(end, corner)| end == Some(corner));
        marks.start_fault.take_if(|_| is_in_corner || start.is_some());
        marks.goal_fault.take_if(|_| is_in_corner || goal.is_some());
        (Marks { start, goals: Vec::from_iter(goal), ..marks }, Some(note))
    }
}

/// A filled cell that is no mark, and no part of a route or a search that joins the ends.
fn unexplained(groups: &[Blob], ends: &[Cell], is_lone: impl Fn(&Spot) -> bool) -> Option<Cell> {
    let is_explained = |group: &&Blob| match ends {
        [] => groups.len() == 1,
        _ => ends.iter().all(|&end| group.reaches(end)),
    };
    let mut spots =
        groups.iter().filter(|group| !is_explained(group)).flat_map(|group| &group.spots);
    spots.find(|spot| spot.is_full && !is_lone(spot)).map(|spot| spot.cell)
}

const GOAL_RANK: u8 = 3;

/// Green, then blue, then any other colour, then red: the earlier is the start.
fn rank(spot: &Spot) -> u8 {
    let ([red, blue], strength) = (tint(spot.colour), saturation(spot.colour));
    match () {
        () if strength < 16.0 => 2,
        () if red < -0.3 * strength && blue < -0.3 * strength => 0,
        () if blue > red && blue > -0.3 * strength => 1,
        () if red > 0.8 * strength && blue > -0.35 * strength => GOAL_RANK,
        () => 2,
    }
}

/// Among several marks, such as keys and coins, the only green one and the only red one.
fn green_and_red(marks: &[Spot]) -> Option<[Spot; 2]> {
    let only = |wanted| {
        let mut found = marks.iter().copied().filter(|mark| rank(mark) == wanted);
        found.next().filter(|_| found.next().is_none())
    };
    Some([only(0)?, only(GOAL_RANK)?])
}

fn ends(mut spots: [Spot; 2], what: &str) -> (Marks, Option<Note>) {
    spots.sort_by_key(|spot| (rank(spot), spot.cell));
    let [start, goal] = spots.map(|spot| spot.cell);
    let note = Note::fact(format!("read the {what} as the start, {start}, and the goal, {goal}"));
    (Marks { start: Some(start), goals: vec![goal], ..Marks::default() }, Some(note))
}

/// Marks that fail unless the user gives the ends.
pub(super) fn unknown_ends(reason: &str) -> Marks {
    let help = words("give the ends with ") + Setting::From(None) + " and " + Setting::To(None);
    let fault = Some(ReadError::new(reason, help));
    Marks { start_fault: fault.clone(), goal_fault: fault, ..Marks::default() }
}
