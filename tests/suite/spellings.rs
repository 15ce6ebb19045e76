//! The promise: a file as people and spreadsheets save it gives the clean file's result, or a
//! message that names the cause.

use furor::{Architecture, Error, Scene, Simulation};

const SCENE: &str =
    "title = 'Café'\nfloor.walkable.rect = [0, 0, 9, 9]\n[[crowd]]\npositions_file = 'seats.csv'\n";

fn open(scene: &[u8], seats: &str) -> Result<Scene, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("scene.toml"), scene).unwrap();
    std::fs::write(folder.path().join("seats.csv"), seats).unwrap();
    Scene::open(folder.path().join("scene.toml"))
}

#[test]
fn encodings_line_ends_and_comments_change_nothing() {
    let wide = format!("\u{feff}{}", SCENE.replace('\n', "\r\n"));
    for bytes in [
        wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        SCENE.replace('\n', "\r").into_bytes(),
    ] {
        let scene = open(&bytes, "X;Y\n# front row; left\n1,5;2\n").unwrap();
        let run = Simulation::new(&scene).unwrap();
        let points: Vec<_> = run.people().map(|person| person.position()).collect();
        assert_eq!((scene.title(), &points[..]), ("Café", &[[1.5, 2.0]][..]));
        assert_eq!(scene.warnings(), []);
    }
}

/// "Вокзал" in Windows-1251.
const STATION: &[u8] = b"\xc2\xee\xea\xe7\xe0\xeb";

#[test]
fn any_file_that_is_not_utf8_runs_as_before_with_one_warning() {
    let files = [
        (
            "scene.toml",
            "title = '@'\narchitecture = 'mine.toml'\nfloor.file = 'plan.svg'\nfloor.unit = 'm'\ncrowd = [{ positions_file = 'seats.csv' }]",
        ),
        ("mine.toml", "title = '@'\npull = 0.5"),
        (
            "plan.svg",
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><title>@</title><rect width='9' height='9'/></svg>",
        ),
        ("seats.csv", "@\nx;y\n1,5;2"),
    ];
    let start = |spoilt: &str| {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let word = if name == spoilt { STATION } else { "Вокзал".as_bytes() };
            let parts: Vec<_> = text.split('@').map(str::as_bytes).collect();
            std::fs::write(folder.path().join(name), parts.join(word)).unwrap();
        }
        // A changed scene keeps its floor, and must keep the plan's warning with it.
        let scene = Scene::open(folder.path().join("scene.toml")).unwrap().with_seed(2).unwrap();
        Simulation::new(&scene).unwrap()
    };
    let clean = start("");
    assert_eq!((clean.scene().title(), clean.warnings()), ("Вокзал", vec![]));
    for (name, _) in files {
        let run = start(name);
        let [warning] = &run.warnings()[..] else { panic!("{name}: {:?}", run.warnings()) };
        assert!(warning.cause.contains(&format!("{name} is not UTF-8")), "{warning:?}");
        assert!(warning.remedy.starts_with("save it as UTF-8"), "{warning:?}");
        assert_eq!(run.summary().digest, clean.summary().digest);
    }
    assert_eq!(start("scene.toml").scene().title(), "\u{fffd}".repeat(6));
}

#[test]
fn an_error_tells_of_the_lost_letters_that_may_have_caused_it() {
    let scene = [SCENE.replace("Café", "").as_bytes(), b"goal = '", STATION, b"'"].concat();
    let error = open(&scene, "x,y\n1,2").unwrap_err();
    assert!(error.remedy().unwrap().contains("scene.toml is not UTF-8"), "{error}");
}

#[test]
fn a_row_that_could_be_misread_is_refused_at_its_line() {
    for (seats, words) in [
        ("name,x,y\nAl,1,2\nTotal:,1,2", "`Total:` looks like no person's"),
        ("x;y\n1,5;2\n1.001;2", "both points and commas"),
        ("x,y\n1,2\n#DIV/0!,2", "x is `#DIV/0!`"),
        ("seat,x,y\n1,1,2\n#2,3,4", "could be a comment"),
    ] {
        let message = open(SCENE.as_bytes(), seats).unwrap_err().to_string();
        assert!(message.contains("seats.csv:3: ") && message.contains(words), "{message}");
    }
}

#[test]
fn pasted_and_empty_files_are_named_as_such() {
    for (text, words) in [
        ("pull\u{a0}= 1", "no-break space"),
        ("```toml\npull = 1\n```", "Markdown"),
        ("# nothing\n", "no fields"),
    ] {
        let error = Architecture::from_text("mine", text).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
