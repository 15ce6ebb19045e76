//! Where people go. On each tick it reads their goals and intents, and chooses a course for each, and
//! turns the course into the body's wish. `docs/ways.md` gives the model.

mod choice;
mod course;
mod deciding;
mod diversions;
mod entrances;
mod estimate;
mod exit_doors;
mod exits;
mod families;
mod following;
mod fright;
mod giving_way;
mod guides;
mod hunting;
mod journey;
mod orders;
mod own_path;
mod places;
mod plans;
mod progress;
mod pursuit;
mod queues;
mod reading;
mod route_cache;
mod route_choice;
mod routine;
mod safe_zones;
mod search_map;
mod sheltering;
#[cfg(test)]
mod short_cuts;
mod standing;
mod steering;
mod survey;
mod system;
mod threats;
mod traveller;
mod turns;
mod zones;

pub(crate) use journey::Diversion;
pub(crate) use orders::Instruction;
pub(crate) use progress::JammedPeople;
pub(crate) use pursuit::Pursuit;
pub(crate) use system::Navigation;
