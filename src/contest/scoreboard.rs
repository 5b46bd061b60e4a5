//! The standings of a practice match, as a page that refreshes itself and as JSON.

use quick_xml::escape::escape;
use serde_json::json;

use super::judge::Standing;

const STYLE: &str = ":root{color-scheme:light dark}body{font:2.5vmin/1.6 sans-serif;margin:4vmin}\
    td,th{padding:0 1em;text-align:right}td:nth-child(2),th:nth-child(2){text-align:left}";

pub(super) fn page(state: &str, ranking: &[Standing], max_pairs: usize) -> String {
    let row = |(Standing { team, revision, pairs, ops, time }, place): (&Standing, usize)| {
        let (team, seconds) = (escape(team), time.as_secs_f64());
        format!(
            "<tr><td>{place}<td>{team}<td>{pairs} of {max_pairs}<td>{ops}<td>{seconds:.1} s<td>{revision}\n"
        )
    };
    let rows: String = ranking.iter().zip(1..).map(row).collect();
    format!(
        "<!doctype html>\n<meta charset=\"utf-8\"><meta http-equiv=\"refresh\" content=\"1\">\n\
         <title>Scoreboard</title><style>{STYLE}</style>\n<h1>{state}</h1>\n\
         <table><tr><th><th>Team<th>Pairs<th>Ops<th>Submitted at<th>Revision\n{rows}</table>\n"
    )
}

pub(super) fn json(state: &str, ranking: &[Standing], max_pairs: usize) -> String {
    let row = |Standing { team, revision, pairs, ops, time }: &Standing| json!({ "team": team, "pairs": pairs, "ops": ops, "seconds": time.as_secs_f64(), "revision": revision });
    json!({ "state": state, "max_pairs": max_pairs, "standings": ranking.iter().map(row).collect::<Vec<_>>() }).to_string()
}
