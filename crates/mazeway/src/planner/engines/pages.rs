//! A large array that takes memory only where it is written.

use crate::model::Limit;

/// Larger pages waste memory beside a narrow search, and smaller ones make the table longer.
const PAGE: usize = 64;

pub(super) struct Pages<T> {
    /// Empty until the first write.
    table: Vec<Option<Box<[T; PAGE]>>>,
    items: usize,
    written: usize,
}

impl<T: Clone + Default> Pages<T> {
    pub(super) fn new(items: usize) -> Self {
        Self { table: Vec::new(), items, written: 0 }
    }

    /// The item, unless its page has never been written.
    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&T> {
        self.run(index, 1).first()
    }

    /// So many items of one page, or none if that has never been written.
    #[inline]
    pub(super) fn run(&self, first: usize, count: usize) -> &[T] {
        let page = self.table.get(first / PAGE).and_then(Option::as_ref);
        page.map_or(&[], |page| &page[first % PAGE..][..count])
    }

    #[inline]
    pub(super) fn get_mut(&mut self, index: usize) -> Result<&mut T, Limit> {
        if self.table.is_empty() {
            self.table = vec![None; self.items.div_ceil(PAGE)];
        }
        let page = match &mut self.table[index / PAGE] {
            Some(page) => page,
            slot => {
                let mut page = Vec::new();
                page.try_reserve_exact(PAGE).map_err(|_| Limit::Memory)?;
                page.resize(PAGE, T::default());
                self.written += PAGE;
                slot.insert(page.try_into().map_err(|_| Limit::Memory)?)
            }
        };
        Ok(&mut page[index % PAGE])
    }

    /// The items of the pages that have been written.
    pub(super) fn len(&self) -> usize {
        self.written
    }

    pub(super) fn bytes(&self) -> usize {
        self.items / PAGE * size_of::<usize>() + self.written * size_of::<T>()
    }
}
