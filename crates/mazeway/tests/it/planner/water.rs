//! Moving AI's water, which no move joins to the land.

use mazeway::planner::{Movement, Planner, Terrain};
use mazeway::{Cell, read};

use super::dijkstra::{World, pick};
use crate::oracle::{Dice, open_cells};

#[test]
fn no_move_crosses_a_shore_not_even_a_diagonal() {
    for seed in 0..200 {
        let dice = &mut Dice(seed);
        let (rows, cols) = (2 + dice.below(18), 2 + dice.below(18));
        let symbols = pick(dice, &[&b"......W@"[..], b"..WWWW@", b".W"]);
        let mut map = Vec::from_iter(
            (0..rows).map(|_| Vec::from_iter((0..cols).map(|_| pick(dice, symbols)))),
        );
        map[0][0] = b'.';
        let header = format!("type octile\nheight {rows}\nwidth {cols}\nmap\n").into_bytes();
        let (grid, _) =
            read::grid(&[header, map.join(&b'\n')].concat(), &read::Options::default()).unwrap();
        let mut water = open_cells(&grid);
        water.retain(|&Cell { row, col }| map[row][col] == b'W');
        let world = World { water, ..World::plain(grid).with_any_costs(dice) };
        world.examine(&mut world.planner(), dice);
    }
}

#[test]
fn water_that_its_cost_had_shut_opens_as_water() {
    let map = b"type octile\nheight 1\nwidth 4\nmap\n.WW.";
    let (grid, _) = read::grid(map, &read::Options::default()).unwrap();
    let terrain = Terrain::from_grid(&grid, |cell| u8::from(cell.col != 1)).unwrap();
    let mut planner = Planner::new(&terrain, Movement::default());
    planner.set_cost((0, 1), 1).unwrap();
    assert_eq!(planner.cost((0, 0), (0, 1)), Ok(None));
    assert_eq!(planner.cost((0, 2), (0, 1)), Ok(Some(1.into())));
}
