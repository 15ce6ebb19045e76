//! Checks each `[[crowd]]`.

use super::goals::Destinations;
use super::values::{self, find, names, standing_point};
use super::{floor, storeys};
use crate::disk::Reader;
use crate::scene::format::{self, CrowdTable, Goal, GoalLeg, MOST_EVER, Point, SPEEDS};
use crate::scene::positions;
use crate::setup::CrowdTraits;
use crate::setup::MOST_DENSITY;
use crate::setup::{Crowd, MOST_PEOPLE, Setup, SpawnArea, Start, Timetable};
use crate::setup::{ExitSet, Harms, Itinerary, Leg, WhenAfraid};
use crate::terms::{Amount, Fault, Ranged, Role, unknown};

/// People a second: so many that arrivals come as fast as there is room.
const UNLIMITED_RATE: f64 = 1e18;
/// The share of fear and anger that a steward shows, unless the scene says (our choice).
const COMPOSURE: f32 = 0.2;
/// The most attackers in a scene. Each looks at everyone on every tick.
const MOST_ATTACKERS: u64 = 100;

pub(super) fn gather(
    tables: &[CrowdTable],
    reader: &Reader,
    setup: &mut Setup,
) -> Result<(), Fault> {
    if tables.is_empty() {
        return Err(Fault::new("crowd", "the scene has no crowd")
            .remedy("add a `[[crowd]]` with a `count`"));
    }
    let names = names("crowd", tables.iter().map(|table| &table.name))?;
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut sides: Vec<&str> = tables.iter().map(|table| table.side.as_str()).collect();
    sides.sort_unstable();
    sides.dedup();
    let (mut ever, mut at_the_start, mut attackers) = (0, 0, 0);
    for (index, table) in tables.iter().enumerate() {
        let under = |fault: Fault| fault.under(&format!("crowd[{index}]"));
        let crowd = crowd(table, index, &names, ever as u32, reader, setup).map_err(under)?;
        ever += u64::from(crowd.count);
        at_the_start += if crowd.arrivals.is_none() { u64::from(crowd.count) } else { 0 };
        check_numbers(at_the_start, ever).map_err(under)?;
        attackers += if table.role() == Role::Attacker { u64::from(crowd.count) } else { 0 };
        if attackers > MOST_ATTACKERS {
            let fault = Fault::new("role", format!("this crowd makes {attackers} attackers"));
            return Err(under(fault.remedy(format!("keep to the limit of {MOST_ATTACKERS}"))));
        }
        setup.crowds.push(crowd);
        setup.crowd_traits.push(traits(table, &sides).map_err(under)?);
    }
    Ok(())
}

fn check_numbers(at_the_start: u64, ever: u64) -> Result<(), Fault> {
    let (people, limit, when) = match () {
        () if at_the_start > MOST_PEOPLE as u64 => {
            (at_the_start, MOST_PEOPLE as u64, "at the start")
        }
        () if ever > MOST_EVER => (ever, MOST_EVER, "in all"),
        () => return Ok(()),
    };
    Err(Fault::new("count", format!("this `count` makes {people} people {when}"))
        .remedy(format!("keep to the limit of {limit}")))
}

fn traits(table: &CrowdTable, sides: &[&str]) -> Result<CrowdTraits, Fault> {
    let opposed = |(index, name): (usize, &String)| {
        let key = format!("opposes[{index}]");
        if *name == table.side {
            return Err(Fault::new(key, format!("side `{name}` cannot oppose itself"))
                .remedy("give the other crowd another `side`"));
        }
        find(&key, "side", name, sides.iter().copied()).map(|side| side as u16)
    };
    Ok(CrowdTraits {
        side: sides.partition_point(|side| *side < table.side.as_str()) as u16,
        opposes: table.opposes.iter().enumerate().map(opposed).collect::<Result<_, _>>()?,
        leads: table.leader(),
        role: table.role(),
        reacts: table.reacts() && table.role() != Role::Attacker,
    })
}

fn crowd(
    table: &CrowdTable,
    index: usize,
    names: &[&str],
    first_id: u32,
    reader: &Reader,
    setup: &Setup,
) -> Result<Crowd, Fault> {
    let arrivals = timetable(table)?;
    let (start, count) = start(table, names[index], arrivals.is_some(), reader, setup)?;
    let personality = &table.personality;
    let destinations =
        Destinations { setup, crowds: names, people: (count as usize).min(MOST_PEOPLE) };
    Ok(Crowd {
        name: names[index].to_owned(),
        side: table.side.clone(),
        first_id,
        count,
        start,
        arrivals,
        goal: goal(table, index, &destinations)?,
        knows: known_exits(table, setup)?,
        body: table.body(),
        speed: speed(table)?,
        delay: table.delay()?,
        family_size: table.party()? as u32,
        emotion: values::emotions(&table.emotion)?,
        hold: table.hold()?,
        shows: shows(table)?,
        flees_at: table.flees_at()?,
        when_afraid: when_afraid(table, index, &destinations)?,
        patience: table.patience()?,
        half_life: table.half_life()?.map_or(setup.emotion.half_life, |seconds| seconds as f32),
        harms: harms(table)?,
        personality: [
            personality.openness()?,
            personality.conscientiousness()?,
            personality.extraversion()?,
            personality.agreeableness()?,
            personality.neuroticism()?,
        ],
        mind: table.mind.0.clone(),
    })
}

fn speed(table: &CrowdTable) -> Result<Amount, Fault> {
    let (mean, sd) = table.body().free_speed();
    table.speed()?.map_or_else(|| format::Amount::Normal { mean, sd }.within("speed", SPEEDS), Ok)
}

/// In the order of `Emotion::ALL`.
fn shows(table: &CrowdTable) -> Result<[Amount; 4], Fault> {
    let usual = Amount::Fixed(if table.role() == Role::Steward { COMPOSURE } else { 1.0 });
    let shows = &table.shows;
    Ok([
        shows.fear()?.unwrap_or(usual),
        shows.anger()?.unwrap_or(usual),
        shows.joy()?,
        shows.sadness()?,
    ])
}

fn goal(table: &CrowdTable, index: usize, destinations: &Destinations) -> Result<Itinerary, Fault> {
    let Some(goal) = &table.goal else {
        let stays = destinations.setup.exits.is_empty() || table.role() == Role::Trainee;
        return Ok([if stays { Leg::Stay } else { Leg::BestExit }].into());
    };
    own_itinerary("goal", goal, index, destinations)
}

fn when_afraid(
    table: &CrowdTable,
    index: usize,
    destinations: &Destinations,
) -> Result<WhenAfraid, Fault> {
    const KEY: &str = "when_afraid";
    let Some(goal) = &table.when_afraid else { return Ok(WhenAfraid::Flee) };
    if let Goal::One(GoalLeg::Named(word)) = goal {
        let places = destinations.setup.exits.iter().chain(&destinations.setup.zones);
        let words = ["flee", "keep-goal", "exit", "stay", "wander"].into_iter();
        let known = words.chain(places.map(|place| place.name.as_str()));
        match word.as_str() {
            "flee" => return Ok(WhenAfraid::Flee),
            "keep-goal" => return Ok(WhenAfraid::KeepGoal),
            _ if known.clone().any(|other| other == word) => {}
            _ => return Err(unknown(KEY, "answer to fear", word, known)),
        }
    }
    own_itinerary(KEY, goal, index, destinations).map(WhenAfraid::Go)
}

fn harms(table: &CrowdTable) -> Result<Option<Harms>, Fault> {
    let Some(harms) = &table.harms else { return Ok(None) };
    if table.role() != Role::Attacker {
        return Err(Fault::new("harms", "only attackers harm people")
            .remedy("add `role = \"attacker\"`, or remove `harms`"));
    }
    Ok(Some(Harms { radius: harms.radius()? as f32, every: harms.every()? }))
}

/// An itinerary for the crowd with this `index`.
fn own_itinerary(
    key: &str,
    goal: &Goal,
    index: usize,
    destinations: &Destinations,
) -> Result<Itinerary, Fault> {
    let legs = destinations.itinerary(key, goal)?;
    if legs.iter().any(|leg| matches!(leg, Leg::Follow(crowd) if usize::from(*crowd) == index)) {
        return Err(Fault::new(key, "a crowd cannot follow itself")
            .remedy("name another crowd, or use `party` for families"));
    }
    Ok(legs)
}

fn known_exits(table: &CrowdTable, setup: &Setup) -> Result<ExitSet, Fault> {
    let Some(names) = &table.knows else { return Ok(ExitSet::ALL) };
    let mut known = ExitSet::default();
    for (index, name) in names.iter().enumerate() {
        known.insert(find(
            &format!("knows[{index}]"),
            "exit",
            name,
            setup.exits.iter().map(|exit| exit.name.as_str()),
        )?);
    }
    Ok(known)
}

fn timetable(table: &CrowdTable) -> Result<Option<Timetable>, Fault> {
    let needs = |key: &str, other: &str| {
        Err(Fault::new(key, format!("`{key}` needs `{other}`"))
            .remedy(format!("add `{other}`, or remove it")))
    };
    let batches = match (table.batch()?, table.every()?) {
        (None, None) => None,
        (Some(batch), Some(every)) => Some((batch as u32, every)),
        (Some(_), None) => return needs("batch", "every"),
        (None, Some(_)) => return needs("every", "batch"),
    };
    if table.rate.is_none() && table.start.is_none() && batches.is_none() {
        return Ok(None);
    }
    let rate = table.rate()?.unwrap_or(UNLIMITED_RATE);
    Ok(Some(Timetable { start: table.start()?, rate, batches }))
}

/// Where the crowd's members appear, and how many they are.
fn start(
    table: &CrowdTable,
    name: &str,
    arrives: bool,
    reader: &Reader,
    setup: &Setup,
) -> Result<(Start, u32), Fault> {
    let floor = &*setup.floor;
    let given = |key: &'static str, points: &[Point], place: &dyn Fn(usize, Fault) -> Fault| {
        if table.area.is_some() {
            return Err(Fault::new("area", format!("`area` has no effect beside `{key}`"))
                .remedy("remove one of them"));
        }
        check_numbers(points.len() as u64, 0)?;
        let storey = storeys::one("storey", table.storey.as_deref(), floor.building())?;
        let points = points.iter().enumerate().map(|(n, &p)| {
            standing_point("", p, storey, floor).map_err(|fault| place(n, fault).under(key))
        });
        points
            .collect::<Result<Vec<_>, _>>()
            .map(|points| (points.len() as u32, points))
            .map(|(n, points)| (Start::Given(points), n))
    };
    match (table.count, table.density, &table.positions, &table.positions_file) {
        (None, None, Some(points), None) => given("positions", points, &|n, fault| fault.under(&format!("[{n}]"))),
        (None, None, None, Some(file)) => {
            let rows = positions::read(file, reader).map_err(|cause| Fault::new("positions_file", cause))?;
            let points: Vec<Point> = rows.iter().map(|row| Point(row.point)).collect();
            given("positions_file", &points, &|n, fault| Fault {
                cause: format!("{file}:{}: {}", rows[n].line, fault.cause),
                ..fault
            })
        }
        (count, density, None, None) if count.is_some() != density.is_some() => {
            check_numbers(if arrives { 0 } else { count.unwrap_or(0) }, count.unwrap_or(0))?;
            let storeys = storeys::some("storey", table.storey.as_deref(), floor.building())?;
            let shape = table.area.as_ref().map(|shape| floor::region(shape, storeys.clone(), floor));
            let walkable = storeys.clone().flat_map(|storey| floor.sheet().outline(storey)).collect();
            let patch = SpawnArea::new(shape.transpose()?, &walkable);
            let area = f64::from(patch.area);
            if area < 1e-6 {
                return Err(floor::off_the_floor("crowd", name, storeys.start, floor));
            }
            let filled = table.density()?.map(|density| (density * area).round() as u64);
            let count = table.count()?.or(filled).unwrap_or(0);
            if !arrives && count as f64 > (MOST_DENSITY * area).ceil() {
                let cause = format!("{count} people of crowd `{name}` do not fit into {area:.1} m² of floor");
                return Err(Fault::new("count", cause)
                    .remedy(format!("keep to {MOST_DENSITY} people per m², or let them arrive at a `rate`")));
            }
            Ok((Start::Within(patch), count as u32))
        }
        _ => Err(Fault::new(
            "",
            format!("crowd `{name}` needs exactly one of `count`, `density`, `positions` and `positions_file`"),
        )
        .remedy("for instance, `count = 200`")),
    }
}
