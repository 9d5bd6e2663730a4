//! What the front ends share and the command cannot show: a maze that is kept, changed and asked
//! again.

use mazeway::ask::{Distance, End, Error, Moves, Reporter, Request};
use mazeway::planner::Diagonals;
use mazeway::read::{self, Options, Setting};
use mazeway::{Budget, Cell, Grid};

use crate::oracle::{Case, Dice};

fn reporter(text: &str, moves: &Moves) -> Reporter {
    Reporter::read(read::layout(text.as_bytes(), &Options::default()).unwrap(), moves).unwrap()
}

fn shortest(reporter: &mut Reporter, request: &Request) -> Result<Option<u64>, Error> {
    let posed = reporter.pose(request)?;
    Ok(reporter.shortest(&posed, &Budget::default())?.moves())
}

#[test]
fn the_solver_and_the_planner_see_the_same_changes() {
    for seed in 0..60 {
        let (mut dice, mut open) = (Dice(seed), [[true; 5]; 5]);
        let mut reporter = reporter("S....\n.....\n.....\n.....\n....D", &Moves::default());
        let (from, to) = (Cell::new(0, 0), Cell::new(4, 4));
        for _ in 0..12 {
            let at = 1 + dice.below(23);
            let is_open = &mut open[at / 5][at % 5];
            reporter.set_wall(Cell::new(at / 5, at % 5), *is_open).unwrap();
            *is_open ^= true;

            let grid = Grid::from_fn(5, 5, |cell| open[cell.row][cell.col]).unwrap();
            let expected = Case { grid, from, to }.distance();
            assert_eq!(shortest(&mut reporter, &Request::default()), Ok(expected), "{seed}");
            let report = reporter.distances(&[from], &Budget::default()).unwrap();
            assert_eq!(report.field().unwrap().get(to), expected.map(Into::into), "{seed}");
        }
    }
}

#[test]
fn one_question_leaves_no_end_behind_for_the_next() {
    let mut reporter = reporter("S..\n.#.\n..D", &Moves::default());
    let to = |to| Request { to, ..Request::default() };
    assert_eq!(shortest(&mut reporter, &to(End::At(Cell::new(0, 1)))), Ok(Some(1)));
    assert_eq!(shortest(&mut reporter, &to(End::Any)), Ok(Some(0)));
    assert_eq!(shortest(&mut reporter, &to(End::Marked)), Ok(Some(4)));
}

#[test]
fn an_unmarked_grid_has_the_ends_that_its_file_would() {
    let is_gap = |cell: Cell| cell.col == 1;
    let reporter = Reporter::new(&Grid::from_fn(3, 3, is_gap).unwrap(), &Moves::default()).unwrap();
    let (start, goals, notes) = reporter.shown();
    assert_eq!((start, goals), (Some(Cell::new(0, 1)), vec![Cell::new(2, 1)]));
    assert!(notes.len() == 1 && notes[0].is_guess());
}

#[test]
fn hard_questions_refuse_a_priced_maze_by_name() {
    let refusal = |reporter: &mut Reporter| {
        let posed = reporter.pose(&Request::default()).unwrap();
        let error = reporter.longest(&posed, &Budget::default()).unwrap_err();
        error.spelled(|setting: &Setting| format!("<{setting}>"))
    };
    let diagonal = Moves { diagonals: Some(Diagonals::Clear), ..Moves::default() };
    assert!(refusal(&mut reporter("S.\n.D", &diagonal)).contains("<diagonals>"));

    let mut repriced = reporter("S.\n.D", &Moves::default());
    repriced.set_cost(Cell::new(0, 1), 3.into()).unwrap();
    assert!(refusal(&mut repriced).contains("<Options::costs>"));
}

#[test]
fn a_bad_end_fails_its_own_query_alone() {
    let queries = [(0, 0), (0, 1), (0, 2)].map(|to| (Cell::new(0, 0), to.into()));
    let mut answers = Vec::new();
    let ended = reporter("S#.\n..#", &Moves::default()).batch_distances(
        queries,
        false,
        &Budget::default(),
        |some| {
            answers.extend(some);
            Ok::<(), Error>(())
        },
    );
    assert_eq!(ended, Ok(None));
    assert!(matches!(
        answers[..],
        [Distance::Moves(0), Distance::BadEnd(_), Distance::Unreachable]
    ));
}
