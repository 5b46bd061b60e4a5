//! The standings of a practice match, as a page that refreshes itself and as JSON.

use std::time::Duration;

use quick_xml::escape::escape;
use serde_json::json;

use super::judge::{Judge, Submission};

const STYLE: &str = ":root{color-scheme:light dark}body{font:2.5vmin/1.6 sans-serif;margin:4vmin}\
    td,th{padding:0 1em;text-align:right}td:nth-child(2),th:nth-child(2){text-align:left}";

pub(super) fn page(judge: &Judge, now: Duration) -> String {
    let (state, max_pairs) = (judge.state(now), judge.max_pairs());
    let row = |(Submission { team, revision, pairs, ops, time }, place): (&Submission, usize)| {
        let (team, seconds) = (escape(team), time.as_secs_f64());
        format!(
            "<tr><td>{place}<td>{team}<td>{pairs} of {max_pairs}<td>{ops}<td>{seconds:.1} s<td>{revision}\n"
        )
    };
    let rows: String = judge.ranking().iter().zip(1..).map(row).collect();
    format!(
        "<!doctype html>\n<meta charset=\"utf-8\"><meta http-equiv=\"refresh\" content=\"1\">\n\
         <title>Scoreboard</title><style>{STYLE}</style>\n<h1>{state}</h1>\n\
         <table><tr><th><th>Team<th>Pairs<th>Ops<th>Submitted at<th>Revision\n{rows}</table>\n"
    )
}

pub(super) fn json(judge: &Judge, now: Duration) -> String {
    let row = |Submission { team, revision, pairs, ops, time }| {
        let seconds = time.as_secs_f64();
        json!({ "team": team, "pairs": pairs, "ops": ops, "seconds": seconds, "revision": revision })
    };
    let rows: Vec<_> = judge.ranking().into_iter().map(row).collect();
    json!({ "state": judge.state(now), "max_pairs": judge.max_pairs(), "standings": rows })
        .to_string()
}
