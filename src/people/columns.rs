//! What all columns have in common: how they are declared, shared out among threads, and
//! reordered.

use rayon::prelude::*;

pub(crate) use super::batches::InBatches;

/// A row of every column. Slots change when the crowd is reordered; ids never do.
pub(crate) type Slot = u32;

/// The fewest people worth handing to another thread.
pub(crate) const BATCH: usize = 128;
/// The same, in a phase that does little for each.
pub(crate) const LIGHT_BATCH: usize = 8 * BATCH;

/// Keeps the rows named in `order`, in that order.
pub(crate) fn reorder<T: Clone + Send + Sync>(column: &mut Vec<T>, order: &[Slot]) {
    let old = &*column;
    *column =
        order.par_iter().in_batches(16 * BATCH).map(|&slot| old[slot as usize].clone()).collect();
}

/// How slots were renumbered.
#[derive(Clone)]
pub(crate) struct Reordering {
    /// For each new slot, the old one.
    pub old: Vec<Slot>,
    /// For each old slot, the new one; `Slot::MAX` for the absent.
    pub new: Vec<Slot>,
}

impl Reordering {
    pub fn new(old: Vec<Slot>, slots_before: usize) -> Self {
        let mut new = vec![Slot::MAX; slots_before];
        for (now, &was) in old.iter().enumerate() {
            new[was as usize] = now as Slot;
        }
        Self { old, new }
    }
}

/// Declares a table of columns and the type of one of its rows. Each attribute is named once, so no
/// column can be forgotten when people are added or reordered.
macro_rules! columns {
    (
        $(#[$meta:meta])*
        $vis:vis struct $table:ident $(<$param:ident: $bound:path>)? of $row:ident {
            $($(#[$doc:meta])* $field_vis:vis $field:ident: $type:ty,)+
        }
    ) => {
        $(#[$meta])*
        $vis struct $table $(<$param: $bound>)? {
            $($(#[$doc])* $field_vis $field: Vec<$type>,)+
        }

        /// One person's values, on their way into the columns.
        $vis struct $row $(<$param: $bound>)? {
            $($field_vis $field: $type,)+
        }

        impl $(<$param: $bound>)? $table $(<$param>)? {
            pub fn push(&mut self, row: $row $(<$param>)?) {
                $(self.$field.push(row.$field);)+
            }

            pub fn reorder(&mut self, order: &$crate::people::Reordering) {
                $($crate::people::columns::reorder(&mut self.$field, &order.old);)+
            }

            /// The bytes that a copy takes, not counting what the values keep on the heap.
            pub fn bytes(&self) -> usize {
                0 $(+ size_of_val(&self.$field[..]))+
            }
        }

        impl $(<$param: $bound>)? Default for $table $(<$param>)? {
            fn default() -> Self {
                Self { $($field: Vec::new(),)+ }
            }
        }

        impl $(<$param: $bound>)? Clone for $table $(<$param>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)+ }
            }
        }
    };
}
pub(crate) use columns;

/// Working memory that holds no state between uses, so a snapshot leaves it behind.
#[derive(Default)]
pub(crate) struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
