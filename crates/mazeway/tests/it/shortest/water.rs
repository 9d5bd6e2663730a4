//! Maps whose only thin walls are shores.

use mazeway::{Grid, Solver, read};

use crate::oracle::{Case, Dice, open_cells};

/// Lakes, with `trees` in 100 cells blocked, and the map's rows of symbols.
pub(super) fn map(trees: usize, dice: &mut Dice) -> (Grid, Vec<String>) {
    let symbol = |at: usize| match (at / 91, at % 91) {
        (_, 90) => '\n',
        _ if dice.below(100) < trees => 'T',
        (row, col) if (row / 20 + col / 15) % 4 == 1 && row % 20 > 3 => 'W',
        _ => '.',
    };
    let rows: String = (0..91 * 80).map(symbol).collect();
    let text = format!("type octile\nheight 80\nwidth 90\nmap\n{rows}");
    let (grid, _) = read::grid(text.as_bytes(), &Default::default()).unwrap();
    (grid, rows.lines().map(String::from).collect())
}

#[test]
fn a_map_with_water_is_searched_on_land_and_afloat() {
    let mut dice = Dice(8);
    for trees in [0, 15] {
        let (grid, _) = map(trees, &mut dice);
        let (mut solver, cells) = (Solver::new(&grid), open_cells(&grid));
        let mut joined = 0;
        for _ in 0..200 {
            let [from, to] = [(); 2].map(|()| cells[dice.below(cells.len())]);
            let moves = Case { grid: grid.clone(), from, to }.distance();
            let route = solver.shortest(from, to).unwrap();
            assert_eq!(route.is_some(), moves.is_some(), "{from} to {to}");
            assert!(route.is_none_or(|route| route.check(&grid, to, moves).is_ok()));
            joined += usize::from(moves.is_some());
        }
        assert!((50..190).contains(&joined), "{joined}");
    }
}
