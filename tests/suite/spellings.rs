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
        SCENE.replace('\n', "\r").chars().map(|latin| latin as u8).collect::<Vec<_>>(),
    ] {
        let scene = open(&bytes, "X;Y\n# front row; left\n1,5;2\n").unwrap();
        let run = Simulation::new(&scene).unwrap();
        let points: Vec<_> = run.people().map(|person| person.position()).collect();
        assert_eq!((scene.title(), &points[..]), ("Café", &[[1.5, 2.0]][..]));
    }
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
