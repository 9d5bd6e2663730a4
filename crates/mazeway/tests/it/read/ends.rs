//! The ends: flags, else marks, else two gaps in the border, else the corners.

use mazeway::Cell;
use mazeway::read::{self, Maze, Options};

use super::parsed;

#[test]
fn missing_ends_are_assumed_in_one_note() {
    for (text, start, goal) in [
        ("...\n.#.", (0, 0), (1, 2)),
        ("#.##\n#..#\n##.#", (0, 1), (2, 2)),
        ("####\n#...\n...#\n####", (1, 3), (2, 0)),
        ("#...#\n#...#\n##..#", (0, 2), (2, 2)),
        ("#.##\n#..#\n##S#", (2, 2), (0, 1)),
        ("####\n#S.#\n##.#", (1, 1), (2, 2)),
        // Two stretches of open border are not two gaps.
        (".#..\n....\n..#.", (0, 0), (2, 3)),
        ("+--+  +\n|     |\n+  +--+\n      |\n+--+--+", (0, 1), (1, 0)),
        ("+-+-+\n|   |\n+ +-+\n|G  |\n+-+-+", (0, 0), (1, 0)),
    ] {
        let maze = parsed(text);
        assert_eq!((maze.start(), maze.goals()), (start.into(), &[goal.into()][..]), "{text}");
        assert!(matches!(maze.notes(), [note] if note.contains("assuming")), "{text}");
    }
}

#[test]
fn every_goal_is_kept_until_one_is_chosen() {
    assert_eq!(parsed("G.S\n.gE").goals(), [(0, 0), (1, 1), (1, 2)].map(Cell::from));
    let maze = read::maze(b"GSS\n.gE", &Options::default().from((1, 0)).to((0, 1))).unwrap();
    assert_eq!((maze.start(), maze.goals()), (Cell::new(1, 0), &[Cell::new(0, 1)][..]));
    assert!(maze.notes().is_empty());
}

#[test]
fn an_unusable_end_names_its_option() {
    let error = |options| read::maze(b"S#\n.D", &options).unwrap_err();
    assert!(error(Options::default().from((0, 1))).help().contains("Options::from"));
    assert!(error(Options::default().to((2, 0))).help().contains("Options::to"));
    assert!(error(Options::default().goal("Z")).help().contains("Options::goal"));
    assert!("###\n#.#\n###".parse::<Maze>().unwrap_err().help().contains("Options::from"));
}

#[test]
fn a_grid_alone_needs_no_ends() {
    let (grid, notes) = read::grid(b"#SS\n..#", &Options::default()).unwrap();
    assert!(grid.is_open((0, 2)) && notes.is_empty());
}

#[test]
fn an_end_that_is_not_needed_is_neither_assumed_nor_missed() {
    let ends = |text: &str, options: Options| {
        let ends = read::layout(text.as_bytes(), &options).unwrap().ends().unwrap();
        (ends.start(), ends.goals().to_vec(), ends.remarks().len())
    };
    let (plain, at) = (Options::default, Cell::new);
    assert_eq!(ends("S.\n.#", plain().any_goal()), (Some(at(0, 0)), vec![], 0));
    assert_eq!(ends("SS\n.D", plain().any_start()), (None, vec![at(1, 1)], 0));
    assert_eq!(ends("#.\n.#", plain().any_start().any_goal()), (None, vec![], 0));
    assert_eq!(ends(".SG\nE.#", plain().any_goal()), (Some(at(0, 1)), vec![], 0));
    assert_eq!(ends("###\n#..\n###", plain().any_goal()), (Some(at(1, 2)), vec![], 1));
    assert_eq!(ends("#D#\n#.#\n#.#", plain().any_goal()), (Some(at(2, 1)), vec![], 1));
    // The corner that is cut off would speak against the guess that `W` is the wall.
    let guessed = "S..W.\n...W.\n...W.";
    assert!(guessed.parse::<Maze>().is_err());
    assert_eq!(ends(guessed, plain().any_goal()).0, Some(at(0, 0)));
}

#[test]
fn a_goal_may_be_allowed_on_a_wall_but_not_off_the_grid() {
    let goals = |options: Options| {
        let layout = read::layout(b"S.#\n.##", &options.allow_blocked_goal()).unwrap();
        layout.ends().map(|ends| ends.goals().to_vec())
    };
    assert_eq!(goals(Options::default()), Ok(vec![Cell::new(1, 2)]));
    assert_eq!(goals(Options::default().to((0, 2))), Ok(vec![Cell::new(0, 2)]));
    assert!(goals(Options::default().to((0, 3))).is_err());
    assert!(goals(Options::default().from((0, 2))).is_err());
}
