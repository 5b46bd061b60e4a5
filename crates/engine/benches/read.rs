//! Times the reading of 2,000 and of 20,000 levels, as text and as SLC.
//!
//! ```text
//! cargo bench -p pushturn-engine --bench read
//! ```

use std::time::Instant;

use pushturn_engine::Collection;

const RUNS: usize = 7;

/// A room of 18 by 12 squares with 16 boxes, and the player in a column that depends on `number`.
fn rows(number: usize) -> Vec<String> {
    let mut rows = vec![format!("#{:16}#", " ".repeat(number % 16) + "@")];
    rows.extend(
        ["#  $. $. $. $.   #", "#    ##    ##    #"].repeat(4).into_iter().map(String::from),
    );
    rows.push(format!("#{:16}#", ""));
    [vec!["#".repeat(18)], rows, vec!["#".repeat(18)]].concat()
}

fn as_text(count: usize) -> String {
    let level = |number| {
        let (board, moves) = (rows(number).join("\n"), "rrDDlluu".repeat(8));
        format!(
            "; {number}\n\n{board}\nTitle: Room {number}\nAuthor: A\n\nSaved game\n{moves}\n{moves}\n\n"
        )
    };
    (0..count).map(level).collect()
}

fn as_slc(count: usize) -> String {
    let level = |number| {
        format!(
            "<Level Id=\"Room {number}\">\n<L>{}</L>\n</Level>\n",
            rows(number).join("</L>\n<L>")
        )
    };
    let levels: String = (0..count).map(level).collect();
    format!("<SokobanLevels><LevelCollection>\n{levels}</LevelCollection></SokobanLevels>")
}

/// The median time, in milliseconds.
fn time_reading(text: &str, count: usize) -> f64 {
    let mut times = [0.0; RUNS].map(|_| {
        let started = Instant::now();
        let collection = Collection::read(text.as_bytes()).expect("the text is a collection");
        let time = started.elapsed().as_secs_f64() * 1000.0;
        assert_eq!(collection.entries.iter().filter(|entry| entry.puzzle.is_ok()).count(), count);
        time
    });
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}

fn main() {
    for (name, write) in [("text", as_text as fn(usize) -> String), ("SLC", as_slc)] {
        let [few, many] = [2000, 20_000].map(|count| time_reading(&write(count), count));
        let ratio = many / few;
        println!(
            "{name}: 2,000 levels in {few:.1} ms, 20,000 in {many:.1} ms, {ratio:.1} times as long"
        );
    }
}
