//! Sorting numbers into a few bands with round edges, for a scale.

use super::palette::SHADES;

/// Up to so many different numbers each have a band of their own.
const MOST_SINGLE: usize = 10;
/// Costs that differ by more than this factor get bands that grow, as 1, 2, 5, 10 do.
const WIDEST_EVEN_RATIO: f64 = 100.0;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Bands {
    /// These numbers, rising.
    Single(Vec<f64>),
    /// From each of these edges up to the next.
    Between(Vec<f64>),
}

impl Bands {
    /// For finite numbers from 0 up, unless there are none.
    pub(super) fn of(numbers: impl Iterator<Item = f64>) -> Option<Self> {
        let (mut few, mut least, mut most) = (Vec::new(), f64::MAX, 0.0_f64);
        for number in numbers {
            (least, most) = (least.min(number), most.max(number));
            if few.len() <= MOST_SINGLE && !few.contains(&number) {
                few.push(number);
            }
        }
        few.sort_by(f64::total_cmp);
        match few.len() {
            0 => None,
            1..=MOST_SINGLE => Some(Self::Single(few)),
            _ if least > 0.0 && most / least > WIDEST_EVEN_RATIO => Some(growing(least, most)),
            _ => Some(even(least, most)),
        }
    }

    /// From 1 to [`SHADES`].
    pub(super) fn count(&self) -> usize {
        match self {
            Self::Single(numbers) => numbers.len(),
            Self::Between(edges) => edges.len() - 1,
        }
    }

    pub(super) fn band_of(&self, number: f64) -> usize {
        let (Self::Single(lows) | Self::Between(lows)) = self;
        lows[1..self.count()].partition_point(|&low| low <= number)
    }
}

/// `digits` times ten to the `power`, as the float that prints that way.
fn decimal(digits: f64, power: i32) -> f64 {
    format!("{digits}e{power}").parse().map_or(0.0, |number: f64| number.min(f64::MAX))
}

/// The first digit and the power of ten of 1, 2, 5, 10, 20 and so on, from below `number` up.
fn round_numbers(number: f64) -> impl Iterator<Item = (f64, i32)> {
    let first = number.max(f64::MIN_POSITIVE).log10().floor() as i32;
    (first..=f64::MAX_10_EXP).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| (digit, power)))
}

fn even(least: f64, most: f64) -> Bands {
    let mut fitting =
        round_numbers((most - least) / f64::from(SHADES)).filter_map(|(digit, power)| {
            let step = decimal(digit, power);
            let first = (least / step).floor();
            let count = ((most / step).ceil() - first).max(1.0);
            let edges =
                (0..=count as u8).map(move |i| decimal((first + f64::from(i)) * digit, power));
            (count <= f64::from(SHADES)).then(|| edges.collect())
        });
    Bands::Between(fitting.next().unwrap_or_else(|| vec![least, most]))
}

fn growing(least: f64, most: f64) -> Bands {
    let all: Vec<_> = round_numbers(least).map(|(digit, power)| decimal(digit, power)).collect();
    let first = all.partition_point(|&edge| edge <= least).saturating_sub(1);
    let steps = (all.partition_point(|&edge| edge < most) - first).max(1);
    let stride = steps.div_ceil(SHADES.into());
    let edge = |band: usize| all[(first + band * stride).min(all.len() - 1)];
    Bands::Between((0..=steps.div_ceil(stride)).map(edge).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spread(least: f64, most: f64) -> impl Iterator<Item = f64> + Clone {
        (0..40).map(move |i| least + (most - least) / 40.0 * f64::from(i)).chain([most])
    }

    #[test]
    fn edges_are_round() {
        assert_eq!(Bands::of([3.0, 1.5, 3.0].into_iter()), Some(Bands::Single(vec![1.5, 3.0])));
        let tenths = (3..=15).map(|tenths| f64::from(tenths) / 10.0);
        assert_eq!(Bands::of(spread(0.31, 1.49)), Some(Bands::Between(tenths.collect())));
        let edges = vec![2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0];
        assert_eq!(Bands::of(spread(3.0, 400.0)), Some(Bands::Between(edges)));
    }

    #[test]
    fn each_number_lies_in_its_band_at_any_size() {
        let sizes = [0.0, 1e-300, 0.004, 1.0, 9.0, 255.0, 1e15, 1e15 + 40.0, 1e300, f64::MAX];
        for (i, &least) in sizes.iter().enumerate() {
            for &most in &sizes[i + 1..] {
                let bands = Bands::of(spread(least, most)).unwrap();
                let Bands::Between(edges) = &bands else { panic!("{bands:?}") };
                assert!((2..=SHADES.into()).contains(&bands.count()), "{bands:?}");
                for number in spread(least, most) {
                    let band = bands.band_of(number);
                    assert!((edges[band]..=edges[band + 1]).contains(&number), "{bands:?}");
                }
            }
        }
    }
}
