//! The numbers by which people, groups and crowds are known.

/// A person's id: given from 0 in the scene's order, and never reused within a run.
pub type PersonId = u32;

/// A group's id, kept for as long as most of the group stays together.
pub type GroupId = u32;

/// Which `[[crowd]]` of the scene a person belongs to, in the file's order.
pub type CrowdId = u16;
