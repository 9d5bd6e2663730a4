//! A game's repeated queries: each turn, every guard takes one step towards the player, who wades
//! through mud only where that pays, and shuts a door behind them.

use mazeway::Cell;
use mazeway::planner::{Diagonals, Error, Movement, Planner, Terrain};

/// `#` is a wall, `~` is mud, and `+` is a door.
const LEVEL: [&str; 5] = [
    "..........#.........",
    ".########.#.######..",
    ".#..~~~.#.+.#....#..",
    ".#......#####.##.#..",
    "...#....+...~.......",
];

fn main() -> Result<(), Error> {
    let symbol = |cell: Cell| LEVEL[cell.row].as_bytes()[cell.col];
    let terrain = Terrain::from_fn(LEVEL.len(), LEVEL[0].len(), |cell| match symbol(cell) {
        b'#' => None,
        b'~' => Some(3),
        _ => Some(1),
    })?;
    // One planner serves every query, and keeps its scratch memory between them.
    let movement = Movement::default().diagonals(Diagonals::Clear).fewest_turns();
    let mut planner = Planner::new(&terrain, movement);

    let mut player = Cell::new(2, 2);
    let mut guards = [Cell::new(0, 0), Cell::new(0, 5)];
    let exits = [Cell::new(4, 19), Cell::new(0, 11)];
    let escape = planner.nearest(player, &exits)?.expect("the level has a way out");
    println!("the way out costs {:.2}, with {} turns", escape.cost(), escape.turns());

    for (turn, step) in escape.cells().enumerate().skip(1) {
        if symbol(player) == b'+' && !guards.contains(&player) {
            planner.set_wall(player, true)?;
        }
        player = step;
        for guard in &mut guards {
            // A guard who is shut out goes as near as it can.
            *guard = planner.closest(*guard, player)?.cells().nth(1).unwrap_or(*guard);
        }
        if guards.contains(&player) {
            println!("caught at {player} on turn {turn}");
            return Ok(());
        }
        if let Some(cost) = planner.distances(&guards)?.get(player) {
            println!("turn {turn}: the nearest guard is {cost:.2} behind");
        }
    }
    println!("escaped at {player}");
    Ok(())
}
