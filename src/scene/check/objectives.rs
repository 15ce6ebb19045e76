//! Checks each `[[objective]]`.

use super::conditions::condition;
use super::names::Names;
use super::values;
use crate::scene::format::ObjectiveTable;
use crate::setup::Objective;
use crate::terms::Fault;

pub(super) fn objectives(
    tables: &[ObjectiveTable],
    names: &Names,
) -> Result<Vec<Objective>, Fault> {
    let own_names = values::names("objective", tables.iter().map(|table| &table.name))?;
    let check = |(index, (table, name))| {
        objective(table, name, names).map_err(|fault| fault.under(&format!("objective[{index}]")))
    };
    tables.iter().zip(own_names).enumerate().map(check).collect()
}

fn objective(table: &ObjectiveTable, name: String, names: &Names) -> Result<Objective, Fault> {
    let (key, when) = match (&table.when, &table.never) {
        (Some(when), None) => ("when", when),
        (None, Some(never)) => ("never", never),
        _ => {
            let cause = format!("objective `{name}` needs exactly one of `when` and `never`");
            return Err(
                Fault::new("", cause).remedy("for instance, `when = { missing = { below = 1 } }`")
            );
        }
    };
    let after = when.after.as_ref().map(|event| names.event("after", event));
    Ok(Objective {
        name,
        condition: condition(when, names).map_err(|fault| fault.under(key))?,
        after: after.transpose().map_err(|fault| fault.under(key))?,
        never: table.never.is_some(),
        within: table.within()?,
        points: table.points()?,
    })
}
