//! Nodes and links that a route must use, or must not.

/// What a route may do with one node or link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mark {
    #[default]
    Free,
    Required,
    /// No engine sees these: [`Network::part`](super::Network::part) leaves them out.
    Banned,
}

/// The marks on the nodes of a network, or on its links. With none, it takes no memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks(Vec<Mark>);

impl Marks {
    #[inline]
    pub(crate) fn get(&self, index: u32) -> Mark {
        self.0.get(index as usize).copied().unwrap_or_default()
    }

    pub(crate) fn set(&mut self, index: u32, mark: Mark) {
        if self.get(index) != mark {
            self.0.resize(self.0.len().max(index as usize + 1), Mark::Free);
            self.0[index as usize] = mark;
        }
    }

    #[inline]
    pub(crate) fn requires(&self, index: u32) -> bool {
        self.get(index) == Mark::Required
    }

    /// Those that have `mark`, which is not [`Mark::Free`].
    pub(crate) fn with(&self, mark: Mark) -> impl Iterator<Item = u32> {
        (0..).zip(&self.0).filter_map(move |(index, &found)| (found == mark).then_some(index))
    }

    pub(crate) fn any(&self, mark: Mark) -> bool {
        self.0.contains(&mark)
    }

    /// The marks of a new list of things, each of which is the old one at `sources`.
    pub(super) fn select(&self, sources: impl Iterator<Item = u32>) -> Self {
        let mut marks = Self::default();
        if !self.0.is_empty() {
            (0..).zip(sources).for_each(|(new, old)| marks.set(new, self.get(old)));
        }
        marks
    }
}

/// Kinds of demand on a route: those that a network makes, or those that a method honours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Demands {
    pub(crate) links: bool,
    pub(crate) nodes: bool,
}

impl Demands {
    pub(crate) const NONE: Self = Self { links: false, nodes: false };
    pub(crate) const ALL: Self = Self { links: true, nodes: true };

    pub(crate) fn are_among(self, others: Self) -> bool {
        self.links <= others.links && self.nodes <= others.nodes
    }
}
