//! The engines against each other, where the public API cannot pick one.

use fearless_simd::Level;

use super::astar;
use super::flood::{Flood, Outcome, Plan};
use super::question::{Question, Work};
use super::tiles::Tiles;
use crate::oracle::{Case, Dice};
use crate::planner::room::Room;
use crate::planner::{Diagonals, Field, Movement, Terrain};
use crate::shortest::unlimited;

/// This processor's instructions, those of older ones that it has too, and none.
fn levels() -> Vec<Level> {
    let mut levels = vec![Level::new(), Level::baseline(), Level::fallback()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    levels
}

#[test]
fn tiles_of_every_width_give_the_field_of_astar_on_every_instruction_set() {
    for seed in 0..40 {
        let (case, dice) = (Case::seeded(seed, 35), &mut Dice(seed));
        let terrain = Terrain::from_grid(&case.grid, |_| 1 + dice.below(4)).unwrap();
        let diagonal = Movement::default().diagonals(Diagonals::Corner).diagonal_cost(1.5).unwrap();
        let movement = match seed % 4 {
            0 => Movement::default(),
            1 => Movement::default().turn_cost(2).unwrap(),
            2 => diagonal.turn_cost(2).unwrap(),
            _ => diagonal,
        };
        let starts = [case.from, case.to];
        let question = &Question::new(&terrain, movement, &starts, &[]);
        unlimited(|poller| {
            let work = &mut Work { poller, room: Room::default() };
            let expected = astar::field(question, work)?.to_f64s();
            for level in levels() {
                let (mut short, mut long) =
                    (Tiles::<u16, 16>::default(), Tiles::<u32, 16>::default());
                let mut longest = Tiles::<u64, 8>::default();
                (short.level, long.level, longest.level) = (Some(level), Some(level), Some(level));
                for flood in [&mut short as &mut dyn Flood, &mut long, &mut longest] {
                    let plan = Plan::new(question, None, flood.largest()).unwrap();
                    assert!(matches!(flood.run(question, &plan, work)?, Outcome::Exhausted));
                    let keys = flood.take_keys(&case.grid, &plan, work)?;
                    let field = Field::new(case.grid.rows(), case.grid.cols(), keys, plan.scale);
                    assert_eq!(field.to_f64s(), expected, "{level:?}, {case:?}");
                }
            }
            Ok(())
        });
    }
}
