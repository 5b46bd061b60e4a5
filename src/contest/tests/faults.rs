use std::time::Duration;

use super::*;
use crate::contest::clock::MatchClock;
use crate::contest::submitter::{Request, Submitter};

const FETCH_AT: fn(f64) -> Request = |sent| Request { sent, answer: None };

/// A five-minute match that opened at 0.
fn opened(confirms: bool) -> Submitter {
    let mut submitter = Submitter::new(MatchClock::new(300.0, EPOCH), confirms);
    submitter.fetched(FETCH_AT(0.0), &reply(Err(ClientError::Closed)), 0.0);
    submitter.fetched(FETCH_AT(0.0), &reply(Ok(())), 0.0);
    submitter
}

/// Plays from `first` up to `last` second, and returns the times of the submissions. `respond`
/// replies to each, or leaves it under way.
fn play(
    submitter: &mut Submitter,
    (first, last): (u32, u32),
    mut respond: impl FnMut(&mut Submitter) -> Option<Reply<Option<u64>>>,
) -> Vec<f64> {
    let mut times = Vec::new();
    for now in (20 * first..20 * last).map(|tick| f64::from(tick) / 20.0) {
        if let Some(request @ Request { answer: Some(_), .. }) = submitter.next_request(now) {
            times.push(now);
            respond(submitter).map(|reply| submitter.submitted(request, &reply, now));
        }
    }
    times
}

fn accept(submitter: &mut Submitter) -> Option<Reply<Option<u64>>> {
    Some(reply(Ok(Some(submitter.used))))
}

#[test]
fn retries_and_improvements_both_leave_submissions_for_the_last_seconds() {
    let dropped: fn(&mut Submitter) -> _ =
        |_| Some(reply(Err(ClientError::Dropped(String::new()))));
    let improving: fn(&mut Submitter) -> _ = |submitter| {
        submitter.offer(complete(submitter.best?.moves - 1));
        // Others raise the revision, which must not silence us.
        Some(reply(Ok(Some(10 * submitter.used))))
    };
    for respond in [dropped, improving] {
        let mut submitter = opened(true);
        submitter.offer(complete(900));
        let times = play(&mut submitter, (0, 300), respond);
        assert_eq!((times[0], times.len()), (0.0, 30));
        assert!(times[21] < 295.5 && times[22] >= 295.0 && times[29] > 299.0, "{times:?}");
        assert!(times.windows(2).all(|two| two[1] - two[0] < 18.0), "{times:?}");
    }
}

#[test]
fn an_answer_is_repeated_at_the_end_only_if_that_is_wanted() {
    for (confirms, expected) in [(true, &[0.0, 297.5][..]), (false, &[0.0])] {
        let mut submitter = opened(confirms);
        submitter.offer(complete(50));
        assert_eq!(play(&mut submitter, (0, 300), accept), expected);
    }
}

#[test]
fn a_server_that_was_away_gets_the_answer_again() {
    let mut submitter = opened(false);
    submitter.offer(complete(50));
    play(&mut submitter, (0, 60), accept);
    submitter.fetched(FETCH_AT(60.0), &reply(Err(ClientError::Unreachable(String::new()))), 60.0);
    let request =
        submitter.next_request(61.0).filter(|it| it.answer == Some(complete(50))).unwrap();
    let warning = submitter.submitted(request, &reply(Ok(Some(1))), 61.0).unwrap();
    assert!(warning.to_string().ends_with("the server has restarted"));
}

#[test]
fn a_slow_reply_is_waited_for_and_its_revision_tells_which_answer_stands() {
    for (late_revision, resends) in [(1, 0), (3, 1)] {
        let mut submitter = opened(false);
        submitter.offer(complete(50));
        let slow = submitter.next_request(0.0).unwrap();
        submitter.offer(complete(40));
        assert_eq!(play(&mut submitter, (0, 20), accept), [10.0]);
        submitter.submitted(slow, &reply(Ok(Some(late_revision))), 20.0);
        assert_eq!(play(&mut submitter, (20, 30), accept).len(), resends);
    }
}

#[test]
fn slow_replies_end_the_search_sooner() {
    let mut submitter = opened(false);
    submitter.offer(complete(50));
    let request = submitter.next_request(0.0).unwrap();
    submitter.submitted(request, &reply(Ok(Some(1))), 8.0);
    assert_eq!(submitter.search_end(), Some(288.0));
}

#[test]
fn retry_after_is_obeyed_but_not_past_the_end() {
    for (wait, again) in [(7, 7.0), (3600, 298.75)] {
        let mut submitter = opened(false);
        submitter.offer(complete(50));
        let mut busy = reply(Err(ClientError::TooMany(String::new())));
        busy.notes.retry_after = Some(Duration::from_secs(wait));
        let mut busy = Some(busy);
        assert_eq!(play(&mut submitter, (0, 300), |it| busy.take().or(accept(it))), [0.0, again]);
    }
}

#[test]
fn neither_an_outage_before_the_start_nor_a_wrong_clock_moves_the_end() {
    for own_error in [0.0, 200.0, -4000.0] {
        let mut submitter = Submitter::new(MatchClock::new(300.0, EPOCH + own_error), true);
        submitter.fetched(FETCH_AT(0.0), &dated(Err(ClientError::Closed), 0.0, None), 0.0);
        submitter.fetched(FETCH_AT(400.0), &reply(Err(ClientError::TimedOut)), 430.0);
        submitter.fetched(FETCH_AT(510.0), &dated(Ok(()), 510.0, Some(500.0)), 510.0);
        let end = submitter.end().filter(|_| submitter.failure.is_none()).unwrap();
        assert!((798.0..=800.0).contains(&end), "{own_error}: {end}");
    }
}

#[test]
fn a_passing_refusal_and_a_server_that_reopens_are_waited_out() {
    let mut submitter = opened(false);
    submitter.offer(complete(50));
    let mut missing = Some(reply(Err(ClientError::Refused(404, String::new()))));
    assert_eq!(play(&mut submitter, (0, 60), |it| missing.take().or(accept(it))).len(), 2);
    submitter.fetched(FETCH_AT(60.0), &reply(Err(ClientError::Unreachable(String::new()))), 60.0);
    play(&mut submitter, (61, 70), |_| Some(reply(Err(ClientError::Closed))));
    assert!(!submitter.counts_as_delivered() && !submitter.is_over(70.0));
    play(&mut submitter, (70, 80), accept);
    assert!(submitter.counts_as_delivered());
    submitter.fetched(FETCH_AT(299.0), &reply(Ok(())), 299.0);
    submitter.fetched(FETCH_AT(299.5), &reply(Err(ClientError::Unreachable(String::new()))), 299.5);
    assert!(submitter.counts_as_delivered(), "a server may stop at its own end");
}

#[test]
fn only_what_the_server_may_have_counted_is_a_submission() {
    for (error, used) in [
        (ClientError::Unreachable(String::new()), 0),
        (ClientError::NotAllowed(String::new()), 0),
        (ClientError::TooMany(String::new()), 0),
        (ClientError::Refused(404, String::new()), 0),
        (ClientError::Refused(400, String::new()), 1),
        (ClientError::TimedOut, 1),
    ] {
        let mut submitter = opened(false);
        submitter.offer(complete(50));
        let request = submitter.next_request(0.0).unwrap();
        submitter.submitted(request, &reply(Err(error.clone())), 0.0);
        assert_eq!(submitter.used, used, "{error:?}");
    }
}

#[test]
fn a_run_that_joins_late_takes_its_count_from_the_first_revision() {
    for (revision, used) in [(1, 1), (12, 12), (400, 1)] {
        let mut submitter = Submitter::new(MatchClock::new(300.0, EPOCH), false);
        submitter.fetched(FETCH_AT(0.0), &dated(Ok(()), 0.0, Some(-100.0)), 0.0);
        submitter.offer(complete(50));
        play(&mut submitter, (0, 1), |_| Some(reply(Ok(Some(revision)))));
        assert_eq!(submitter.used, used);
    }
}

#[test]
fn an_announced_end_counts_whatever_the_planned_length_and_our_clock() {
    for (planned, own_error) in [(10.0, 0.0), (3000.0, 0.0), (300.0, 900.0), (300.0, -900.0)] {
        let mut submitter = Submitter::new(MatchClock::new(planned, EPOCH + own_error), true);
        let mut question = dated(Ok(()), 0.0, Some(-100.0));
        question.notes.ends_at = protocol::from_unix_seconds(EPOCH + 500.0);
        submitter.fetched(FETCH_AT(0.0), &question, 0.0);
        assert!((499.0..=500.0).contains(&submitter.end().unwrap()));
        assert!(!submitter.clock.is_open_past_end());
    }
}

#[test]
fn answers_keep_their_gap_and_the_final_one_still_arrives() {
    let mut submitter = opened(true);
    submitter.answer_gap = 3.0;
    submitter.offer(complete(900));
    let mut times = play(&mut submitter, (0, 295), |submitter| {
        submitter.offer(complete(submitter.best?.moves - 1));
        accept(submitter)
    });
    submitter.offer(complete(50));
    times.extend(play(&mut submitter, (295, 300), accept));
    assert!(times.windows(2).all(|two| two[1] >= two[0] + 3.0), "{times:?}");
    assert!(submitter.counts_as_delivered());
}

#[test]
fn a_late_gain_does_not_keep_a_team_mates_final_answer_out() {
    let mut submitter = Submitter::new(MatchClock::new(16.0, 0.0), false);
    submitter.clock.note_open(0.0);
    submitter.answer_gap = 3.0;
    // A team-mate searches until 14 s, and the gap after an answer at 13.5 s would end too late.
    let mut gains = vec![(14.0, 50), (13.5, 60), (0.0, 900)];
    for now in (0..160).map(|tenth| f64::from(tenth) / 10.0) {
        if let Some((_, ops)) = gains.pop_if(|(time, _)| *time <= now) {
            submitter.offer(complete(ops));
        }
        if let Some(request) = submitter.next_request(now).filter(|it| it.answer.is_some()) {
            submitter.submitted(request, &reply(Ok(None)), now);
        }
    }
    assert_eq!(submitter.held.unwrap().score, complete(50));
}

#[test]
fn a_lost_answer_is_put_down_to_its_real_cause() {
    let gone = ClientError::Unreachable(String::new());
    let inactive = ClientError::NotAllowed("Match inactive".to_owned());
    for (found_at, error, cause) in [
        (300, ClientError::Closed, ClientError::TooLate),
        (300, ClientError::NotAllowed("Out of time".to_owned()), ClientError::TooLate),
        (300, gone.clone(), ClientError::TooLate),
        (200, ClientError::Closed, ClientError::TooLate),
        (200, inactive.clone(), inactive),
        (200, gone.clone(), gone),
    ] {
        let mut submitter = opened(false);
        submitter.offer(complete(50));
        play(&mut submitter, (found_at, 301), |_| Some(reply(Err(error.clone()))));
        assert_eq!(submitter.cause_of_loss(), Some(cause), "{found_at}: {error:?}");
    }
    let mut submitter = opened(false);
    submitter.used = 30;
    submitter.offer(complete(50));
    assert!(play(&mut submitter, (0, 301), accept).is_empty());
    assert_eq!(submitter.cause_of_loss(), Some(ClientError::NoSubmissionsLeft));
}
