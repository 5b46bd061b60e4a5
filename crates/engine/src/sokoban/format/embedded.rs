//! Boards in a part of a file that is about something else. The rest becomes empty lines, so that
//! errors name the right line.

/// The marks that begin a comment in PDDL and Lisp, in C and its heirs, and in Prolog.
const COMMENT_MARKS: [char; 3] = [';', '/', '%'];

/// The comments of `text` without their marks, if one of them has a wall.
pub(super) fn comments(text: &str) -> Option<String> {
    let mark_of =
        |line: &str| line.trim_start().chars().next().filter(|it| COMMENT_MARKS.contains(it));
    let mark = text.lines().filter(|line| line.contains("##")).find_map(mark_of)?;
    let comment = |line| {
        let comment = str::trim_start(line).strip_prefix(mark).unwrap_or_default();
        [comment.trim_start_matches(mark), "\n"]
    };
    Some(text.lines().flat_map(comment).collect())
}

/// The title, the author and the levels of a PuzzleScript game, whose sprites would pass for boards.
pub(super) fn puzzlescript_levels(text: &str) -> Option<String> {
    let section = |name: &str| text.lines().position(|line| line.trim().eq_ignore_ascii_case(name));
    let start =
        section("levels").filter(|&start| section("legend").is_some_and(|it| it < start))?;
    let mut levels = String::new();
    for (index, line) in text.lines().enumerate() {
        let (command, words) = line.split_once(' ').unwrap_or_default();
        match (&*command.to_lowercase(), index > start) {
            ("title", false) => levels.extend(["Collection: ", words]),
            ("author", false) => levels.extend(["Author: ", words]),
            ("message", true) => levels += words,
            (_, true) if !line.starts_with("==") => levels += line,
            _ => {}
        }
        levels.push('\n');
    }
    Some(levels)
}
