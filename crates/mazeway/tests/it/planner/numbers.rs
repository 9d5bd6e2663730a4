//! Totals and ties are exact, whatever the numbers.

use mazeway::planner::{Cost, Diagonals, Error, Movement, Planner, PricedRoute, Terrain, Weight};
use mazeway::{Cell, Grid};

use crate::oracle::Dice;

/// The cost of a row of cells, after a start that is not paid for.
fn total<W: Into<Weight> + Copy>(costs: &[W]) -> Cost {
    let cost = |cell: Cell| Some(costs[cell.col.saturating_sub(1)].into());
    let terrain = Terrain::from_fn::<Weight>(1, costs.len() + 1, cost).unwrap();
    Planner::new(&terrain, Movement::default()).cost((0, 0), (0, costs.len())).unwrap().unwrap()
}

#[test]
fn totals_have_every_digit() {
    assert_eq!(total(&[0.1, 0.2]).to_string(), "0.3");
    assert_eq!(total(&[0.1f32, 0.2, 0.7]).to_u64(), Some(1));
    assert_eq!(total(&[1.234_567_9f32, 0.1]).to_string(), "1.3345679");
    assert_eq!(total(&[(1u64 << 53) + 1, 2]).to_u64(), Some((1 << 53) + 3));
    assert_eq!(total(&[u64::MAX, 2]).to_string(), "18446744073709551617");
    assert_eq!(total(&[u64::MAX, 2]).to_u64(), None);
    assert_eq!(total(&[2f64.powi(60), 1.0]).to_u64(), Some((1 << 60) + 1));
    assert_eq!(total(&[1e300, 0.5]).to_string(), format!("1{}.5", "0".repeat(300)));
    assert_eq!(total(&[5e-324, 1.0]).to_string(), format!("1.{}5", "0".repeat(323)));
    assert_eq!(total(&[0.1 + 0.2, 1.0 / 3.0]).to_string(), "0.63333333333333334");
    let beyond_floats = total(&[1e308, 1e308]);
    assert_eq!(beyond_floats.to_string(), format!("2{}", "0".repeat(308)));
    assert_eq!(beyond_floats.to_f64(), f64::INFINITY);
    assert_eq!(format!("{:>6}|{:.1}", total(&[1.25]), total(&[2])), "  1.25|2.0");
}

#[test]
fn a_total_with_a_root_prints_as_a_number_even_beyond_floats() {
    let terrain = Terrain::from_fn(3, 3, |_| Some(1e308)).unwrap();
    let mut planner = Planner::new(&terrain, Movement::default().diagonals(Diagonals::Clear));
    let text = planner.cost((0, 0), (2, 2)).unwrap().unwrap().to_string();
    assert!(text.starts_with("28284271247461900976") && text.len() == 309, "{text}");
}

#[test]
fn rounding_breaks_no_tie() {
    // In floats, the top's 0.1 + 0.2 + 0.3 is above the bottom's 0.3 + 0.2 + 0.1, which turns more.
    let costs = [1.0, 0.1, 0.2, 0.3, 0.2, 0.3, 0.0, 0.1, 1e-9];
    let terrain = Terrain::from_slice(3, 3, &costs).unwrap();
    let grid = terrain.grid().clone().with_walls(|a, b| a.row == 0 && b == Cell::new(1, 1));
    let terrain = Terrain::from_grid(&grid, |cell| costs[cell.row * 3 + cell.col]).unwrap();
    let route = Planner::new(&terrain, Movement::default().fewest_turns()).cheapest((0, 0), (2, 2));
    assert_eq!(route.unwrap().unwrap().to_route().unwrap().to_string(), "RRDD");

    let open = Terrain::from(&Grid::from_fn(40, 90, |_| true).unwrap());
    let mut planner =
        Planner::new(&open, Movement::default().diagonals(Diagonals::Clear).fewest_turns());
    assert_eq!(planner.cheapest((0, 0), (39, 89)).unwrap().unwrap().turns(), 1);
}

#[test]
fn the_root_of_two_is_told_from_its_nearest_fractions() {
    // A diagonal into a cell of cost q, or a way round for p: each convergent is on the other side.
    let (mut p, mut q, mut is_above) = (3u64, 2u64, true);
    while p < u64::MAX / 4 {
        let cost = |cell: Cell| match (cell.row, cell.col) {
            (0, 1) => Some(p - q),
            (0, 0) | (1, 1) => Some(q),
            _ => None,
        };
        let movement = Movement::default().diagonals(Diagonals::Corner);
        let mut planner = Planner::new(&Terrain::from_fn(4, 4, cost).unwrap(), movement);
        let route = planner.cheapest((0, 0), (1, 1)).unwrap().unwrap();
        assert_eq!((route.moves() == 1, *route.cost() < p.into()), (is_above, is_above), "{p}/{q}");
        (p, q, is_above) = (p + 2 * q, p + q, !is_above);
    }
}

#[test]
fn floats_of_every_size_give_a_field_that_the_checker_confirms() {
    for seed in 0..60 {
        let dice = &mut Dice(seed);
        let spread = [1, 2, 12, 600][seed as usize % 4];
        let terrain = Terrain::from_fn(9, 18, |_| {
            let value = (1.0 + dice.below(1 << 30) as f64 / 123_456_789.0)
                * 10f64.powi(dice.below(spread) as i32 - spread as i32 / 2);
            let is_single = seed % 3 == 0 && spread < 70;
            (dice.below(9) > 0)
                .then(|| if is_single { Weight::from(value as f32) } else { value.into() })
        });
        let mut movement =
            Movement::default().turn_cost([0.0, 0.0, 0.1 + 0.2][dice.below(3)]).unwrap();
        if dice.below(2) == 0 {
            movement = movement.diagonals(Diagonals::Corner);
        }
        if dice.below(2) == 0 {
            movement = movement.diagonal_cost(std::f64::consts::SQRT_2).unwrap();
        }
        let mut planner = Planner::new(&terrain.unwrap(), movement);
        let from = Cell::new(4, 1);
        planner.set_cost(from, 1.0 / 3.0).unwrap();
        let field = planner.distances(&[from]).unwrap();
        for to in (0..9).map(|row| Cell::new(row, 2 * row)) {
            let Ok(Some(route)) = planner.cheapest(from, to) else {
                assert_eq!(field.get(to), None);
                continue;
            };
            assert_eq!(field.get(to).as_ref(), Some(route.cost()));
            let checked =
                PricedRoute::check(planner.terrain(), movement, route.cells(), from, to, None);
            assert_eq!(checked, Ok(route));
        }
    }
}

#[test]
fn text_is_held_exactly_or_refused() {
    let read = |text: &str| {
        let weight = text.parse::<Weight>()?;
        Ok(if weight.is_wall() { "wall".to_owned() } else { total(&[weight]).to_string() })
    };
    for (text, value) in [
        ("9007199254740993", "9007199254740993"),
        ("9007199254740993.00", "9007199254740993"),
        ("1.23456789012345e17", "123456789012345000"),
        ("+1.500E1", "15"),
        ("1.000000000000000056e-01", "0.1"),
        (".050", "0.05"),
        ("100000000000000000000000", "100000000000000000000000"),
    ] {
        assert_eq!(read(text), Ok::<_, Error>(value.to_owned()));
    }
    for text in ["0", "0.0e9", "-0", "-3", "-1e999", "inf", "-inf", "NaN", "Infinity"] {
        assert_eq!(read(text), Ok("wall".to_owned()), "{text}");
    }
    for text in
        ["1e400", "1e-400", "1e99999999999", "18446744073709551617", "123456789012345678901234"]
    {
        assert_eq!(read(text), Err(Error::Unrepresentable), "{text}");
    }
    for text in ["", "1,5", "e", "0x10"] {
        assert_eq!(read(text), Err(Error::NotANumber));
    }
}

#[test]
fn what_is_no_cost_is_a_wall_or_an_error() {
    let costs = [2.0, 0.0, -0.0, -1.0, f64::INFINITY, f64::NAN, 65_535.0, 1e-9];
    for cells in 6..=8 {
        let doubles = Terrain::from_slice(1, cells, &costs[..cells]).unwrap();
        let singles = Terrain::from_slice(1, cells, &costs.map(|it| it as f32)[..cells]).unwrap();
        for (col, cost) in
            ["2", "", "", "", "", "", "65535", "0.000000001"][..cells].iter().enumerate()
        {
            assert_eq!(doubles.cost((0, col)).map(|it| it.to_string()).unwrap_or_default(), *cost);
            assert_eq!(singles.cost((0, col)), doubles.cost((0, col)));
        }
    }
    for bad in &costs[3..6] {
        assert_eq!(Movement::default().diagonal_cost(*bad), Err(Error::DiagonalCost));
        assert_eq!(Movement::default().turn_cost(*bad), Err(Error::TurnCost));
    }
    assert_eq!(Movement::default().diagonal_cost(0), Err(Error::DiagonalCost));
    assert_eq!(Movement::default().turn_cost(-1), Err(Error::TurnCost));
    assert_eq!(Movement::default().turn_cost(0), Ok(Movement::default()));
    assert!(matches!(Terrain::from_slice(2, 2, &[1; 3]), Err(Error::Length { .. })));
    assert!(matches!(Terrain::from_fn(usize::MAX, 2, |_| Some(1)), Err(Error::Grid(_))));
}
