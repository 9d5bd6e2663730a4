//! Pictures show the maze and the route that they were given.

#[cfg(feature = "pictures")]
mod extras;

use std::collections::BTreeSet;

use mazeway::draw::Picture;
use mazeway::generate::{self, Kind};
use mazeway::{Cell, Direction, Route, Solver};

use crate::oracle::Case;

/// A place in half cells: the centre of cell 0,0 is (1, 1), and its right edge is (2, 1).
type Spot = (i64, i64);

fn centre(cell: Cell) -> Spot {
    (2 * cell.col as i64 + 1, 2 * cell.row as i64 + 1)
}

/// The cell centres and edge middles that a picture should show as wall, and as route.
fn expected(case: &Case, route: &Route) -> [BTreeSet<Spot>; 2] {
    let mut walls = BTreeSet::new();
    for row in 0..case.grid.rows() {
        for cell in (0..case.grid.cols()).map(|col| Cell::new(row, col)) {
            let (x, y) = centre(cell);
            let edges =
                Direction::ALL.into_iter().zip([(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]);
            walls.extend(
                edges.filter(|&(way, _)| !case.grid.can_move(cell, way)).map(|edge| edge.1),
            );
            walls.extend((!case.grid.is_open(cell)).then_some((x, y)));
        }
    }
    let centres: Vec<_> = route.cells().map(centre).collect();
    let steps =
        centres.windows(2).map(|pair| ((pair[0].0 + pair[1].0) / 2, (pair[0].1 + pair[1].1) / 2));
    [walls, steps.chain(centres.iter().copied().filter(|_| route.moves() > 0)).collect()]
}

fn solved_cases() -> impl Iterator<Item = (Case, Route)> {
    (0..).map(|seed| Case::seeded(seed, 9)).filter_map(|case| {
        let route = Solver::new(&case.grid).shortest(case.from, case.to).unwrap()?;
        Some((case, route))
    })
}

fn svg(picture: &Picture) -> String {
    let mut bytes = Vec::new();
    picture.write_svg(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The spots that the paths of one SVG group run through.
fn traced(group: &str) -> BTreeSet<Spot> {
    let (mut spots, mut at) = (BTreeSet::new(), (0, 0));
    for path in group.split(" d=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        let numbers = path.split(char::is_alphabetic).skip(1);
        for (command, numbers) in path.matches(char::is_alphabetic).zip(numbers) {
            let halves = |number: &str| (number.parse::<f64>().unwrap() * 2.0) as i64;
            match (command, &numbers.split(' ').map(halves).collect::<Vec<_>>()[..]) {
                ("M", &[x, y]) => at = (x, y),
                ("m", &[x, y]) => at = (at.0 + x, at.1 + y),
                (_, &[length]) => {
                    spots.insert(at);
                    for _ in 0..length.abs() {
                        *if command == "h" { &mut at.0 } else { &mut at.1 } += length.signum();
                        spots.insert(at);
                    }
                }
                other => panic!("{other:?}"),
            }
        }
    }
    spots
}

#[test]
fn an_svg_traces_the_walls_and_the_route() {
    for (case, route) in solved_cases().take(200) {
        let svg = svg(&Picture::new(&case.grid, case.from, case.to).route(&route));
        let groups = svg.split("<g ").skip(1).map(|rest| rest.split("</g>").next().unwrap());
        let [blocks, _ticks, drawn_route, lines] = Vec::from_iter(groups).try_into().unwrap();
        let [blocks, drawn_route, lines] = [blocks, drawn_route, lines].map(traced);
        // A block is a whole cell wide, so it covers the edges all round its centre.
        let centres = blocks.into_iter().filter(|(x, y)| x % 2 == 1 && y % 2 == 1);
        let covered =
            centres.flat_map(|(x, y)| [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        let walls = covered.chain(lines).filter(|(x, y)| x % 2 == 1 || y % 2 == 1).collect();
        assert_eq!([walls, drawn_route], expected(&case, &route), "{case:?}");
    }
}

#[test]
fn a_large_maze_takes_about_a_byte_a_cell() {
    let maze = generate::maze(Kind::Random(0.3), 1001, 1001, 1).unwrap();
    assert!(svg(&Picture::new(maze.grid(), maze.start(), maze.goal())).len() < 1_300_000);
}

#[cfg(feature = "pictures")]
mod png {
    use mazeway::Grid;

    use super::*;

    fn decoded(picture: &Picture) -> image::RgbImage {
        let mut bytes = Vec::new();
        picture.write_png(&mut bytes).unwrap();
        image::load_from_memory(&bytes).unwrap().into_rgb8()
    }

    #[test]
    fn it_shows_the_walls_the_route_and_both_ends() {
        for (case, route) in solved_cases().filter(|(case, _)| case.from != case.to).take(30) {
            let image = decoded(&Picture::new(&case.grid, case.from, case.to).route(&route));
            let (rows, cols) = (case.grid.rows() as i64, case.grid.cols() as i64);
            // A small maze has a margin of one cell.
            let half = i64::from(image.width()) / (cols + 2) / 2;
            let [walls, line] = expected(&case, &route);
            let spots = (0..=2 * cols).flat_map(|x| (0..=2 * rows).map(move |y| (x, y)));
            for spot @ (x, y) in spots.filter(|(x, y)| x % 2 == 1 || y % 2 == 1) {
                let [near, far] = [1, 0].map(|back| {
                    image
                        .get_pixel(((x + 2) * half - back) as u32, ((y + 2) * half - back) as u32)
                        .0
                });
                let colour = match spot {
                    _ if spot == centre(case.from) => [0x16, 0xa3, 0x4a],
                    _ if spot == centre(case.to) => [0xe1, 0x1d, 0x48],
                    _ if walls.contains(&spot) => [0x2f, 0x3a, 0x4c],
                    _ if line.contains(&spot) => [0x1f, 0x8f, 0xff],
                    _ => [0xff; 3],
                };
                assert!(near == colour || far == colour, "{spot:?} is {far:?} in {case:?}");
            }
        }
    }

    #[test]
    fn it_stands_in_for_the_lines_of_a_heavy_svg() {
        let room = Grid::from_fn(1100, 1100, |_| true).unwrap();
        let grid = room.with_walls(|cell, _| (cell.row + cell.col) % 2 == 0);
        let svg = svg(&Picture::new(&grid, (0, 0), (9, 9)));
        assert!(svg.contains("image/png") && svg.ends_with("</svg>\n") && svg.len() < 1_000_000);
    }

    #[test]
    fn ends_in_the_corners_of_any_shape_and_a_stray_route_fit() {
        let stray = Route::new((0, 0), [Direction::Right, Direction::Up, Direction::Up]);
        for (rows, cols) in [(1, 1), (1, 3000), (59, 60), (300, 100), (700, 700)] {
            let grid = Grid::from_fn(rows, cols, |_| true).unwrap();
            for goal in [(rows - 1, cols - 1), (usize::MAX, 0)] {
                let image = decoded(&Picture::new(&grid, (0, 0), goal).route(&stray));
                assert_eq!(image.width().cmp(&image.height()), cols.cmp(&rows));
            }
        }
    }
}
