//! Checks which zones are safe, and for whom.

use super::names::Names;
use crate::scene::format::ZoneTable;
use crate::setup::SafeZone;
use crate::terms::{CrowdId, Fault, Role};

pub(super) fn safe_zones(tables: &[ZoneTable], names: &Names) -> Result<Vec<SafeZone>, Fault> {
    let mut safe_zones = Vec::new();
    for (zone, table) in tables.iter().enumerate() {
        let crowds = crowds(table, names).map_err(|fault| fault.under(&format!("zone[{zone}]")))?;
        safe_zones.extend(crowds.map(|crowds| SafeZone { zone, crowds }));
    }
    Ok(safe_zones)
}

/// None if the zone is not safe.
fn crowds(table: &ZoneTable, names: &Names) -> Result<Option<Vec<CrowdId>>, Fault> {
    let attacks = |crowd: CrowdId| names.setup.role_of(crowd) == Role::Attacker;
    let named = |(index, name): (usize, &String)| {
        let key = format!("for[{index}]");
        let crowd = names.crowd(&key, name)?;
        if attacks(crowd) {
            return Err(Fault::new(key, format!("crowd `{name}` attacks, and takes no shelter"))
                .remedy("take it off the list"));
        }
        Ok(crowd)
    };
    let mut crowds: Vec<CrowdId> = match (table.safe(), &table.r#for) {
        (false, None) => return Ok(None),
        (false, Some(_)) => {
            return Err(
                Fault::new("for", "`for` needs `safe = true`").remedy("add that, or remove it")
            );
        }
        (true, None) => {
            (0..names.crowds.len() as CrowdId).filter(|&crowd| !attacks(crowd)).collect()
        }
        (true, Some(list)) if list.is_empty() => {
            return Err(Fault::new("for", "the safe zone is for nobody")
                .remedy("name a crowd, or remove `for` to take in everyone"));
        }
        (true, Some(list)) => list.iter().enumerate().map(named).collect::<Result<_, _>>()?,
    };
    crowds.sort_unstable();
    Ok(Some(crowds))
}
