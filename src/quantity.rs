//! Times and sizes as people type them and read them.

use std::time::Duration;

/// `500ms`, `10s`, `1m30s`, or bare seconds.
pub(crate) fn parse_time(text: &str) -> Result<Duration, String> {
    let time = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        // To humantime, a capital M is a month.
        Err(_) => humantime::parse_duration(&text.to_lowercase()).ok(),
    };
    time.ok_or_else(|| "expected a time such as 500ms, 10s, 5m or bare seconds".to_owned())
}

/// `512MB`, `1.5GB`, or bare gigabytes. A kilobyte is 1024 bytes.
pub(crate) fn parse_memory(text: &str) -> Result<usize, String> {
    let sizes = parse_size::Config::new().with_binary().with_default_factor(1 << 30);
    // parse-size wants a digit first, so `.5GB` and `+2` get a zero there.
    let digits = format!("0{}", text.trim().trim_start_matches('+'));
    match sizes.parse_size(digits) {
        Ok(bytes @ 1..) => Ok(usize::try_from(bytes).unwrap_or(usize::MAX)),
        _ => Err("expected a size such as 512MB, 1.5GB or bare gigabytes".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_take_units_or_bare_seconds() {
        for (text, millis) in [("500ms", 500), ("1.5s", 1500), ("5M", 300_000), ("0.25", 250)] {
            assert_eq!(parse_time(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for text in ["", "-1", "nan", "inf", "soon"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_take_units_or_bare_gigabytes() {
        for (text, bytes) in [("512MB", 512 << 20), ("1.5gb", 3 << 29), ("2", 2 << 30)] {
            assert_eq!(parse_memory(text), Ok(bytes), "{text}");
        }
        for text in [".5", "+0.5 G", "524288k", "524288KiB", "512.m", "536870912b"] {
            assert_eq!(parse_memory(text), Ok(512 << 20), "{text}");
        }
        for text in ["", "0", "-1GB", "nan", "4 apples"] {
            assert!(parse_memory(text).is_err(), "{text}");
        }
    }
}
