//! Which variable to decide next: the one most active in recent conflicts (Moskewicz and others,
//! "Chaff", 2001).

/// What is left of an activity after each conflict. Lower follows the latest conflicts more closely.
const DECAY: f64 = 0.95;

/// Activities are scaled down before they pass this, far below where they would overflow.
const CEILING: f64 = 1e100;

const ABSENT: u32 = u32::MAX;

/// A binary max-heap of variables by activity. Of two equals, the lower variable comes first.
pub(super) struct Order {
    heap: Vec<u32>,
    places: Vec<u32>,
    activities: Vec<f64>,
    increment: f64,
}

impl Order {
    /// Over the variables below `count`. Any other is ignored.
    pub(super) fn new(count: usize) -> Self {
        let heap: Vec<u32> = (0..count as u32).collect();
        Self { places: heap.clone(), heap, activities: vec![0.0; count], increment: 1.0 }
    }

    pub(super) fn bump(&mut self, var: u32, weight: f64) {
        let Some(activity) = self.activities.get_mut(var as usize) else { return };
        *activity += self.increment * weight;
        if self.places[var as usize] != ABSENT {
            self.sift_up(var, self.places[var as usize] as usize);
        }
    }

    pub(super) fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > CEILING {
            self.activities.iter_mut().for_each(|activity| *activity /= CEILING);
            self.increment /= CEILING;
        }
    }

    #[inline]
    pub(super) fn insert(&mut self, var: u32) {
        if self.places.get(var as usize) == Some(&ABSENT) {
            self.heap.push(var);
            self.sift_up(var, self.heap.len() - 1);
        }
    }

    pub(super) fn first(&self) -> Option<u32> {
        self.heap.first().copied()
    }

    pub(super) fn drop_first(&mut self) {
        self.places[self.heap.swap_remove(0) as usize] = ABSENT;
        let Some(var) = self.first() else { return };
        let mut at = 0;
        while let Some(&left) = self.heap.get(2 * at + 1) {
            let is_right =
                self.heap.get(2 * at + 2).is_some_and(|&right| self.precedes(right, left));
            let child = 2 * at + 1 + usize::from(is_right);
            if !self.precedes(self.heap[child], var) {
                break;
            }
            self.put(self.heap[child], at);
            at = child;
        }
        self.put(var, at);
    }

    fn sift_up(&mut self, var: u32, mut at: usize) {
        while at > 0 && self.precedes(var, self.heap[(at - 1) / 2]) {
            self.put(self.heap[(at - 1) / 2], at);
            at = (at - 1) / 2;
        }
        self.put(var, at);
    }

    #[inline]
    fn precedes(&self, a: u32, b: u32) -> bool {
        (self.activities[a as usize], b) > (self.activities[b as usize], a)
    }

    #[inline]
    fn put(&mut self, var: u32, at: usize) {
        self.heap[at] = var;
        self.places[var as usize] = at as u32;
    }
}
