//! The puzzles that an empty window offers, embedded from `puzzles/`.

pub(crate) struct Sample {
    pub name: &'static str,
    pub summary: &'static str,
    pub bytes: &'static [u8],
}

macro_rules! samples {
    ($($path:literal, $name:literal, $summary:literal;)*) => {
        &[$(Sample {
            name: $name,
            summary: $summary,
            bytes: include_bytes!(concat!("../../../puzzles/", $path)),
        }),*]
    };
}

pub(crate) const SAMPLES: &[Sample] = samples! {
    "sokoban/first-steps.sok", "First Steps", "Ten small levels, from one push up";
    "sokoban/outbuildings.sok", "Outbuildings", "Eight levels that need a plan";
    "sokoban/warehouses.sok", "Warehouses", "Seven hard levels of up to 16 boxes";
    "rotation/size-04.json", "4 by 4", "8 pairs, with a proof";
    "rotation/size-06.json", "6 by 6", "18 pairs";
    "rotation/size-08.json", "8 by 8", "32 pairs";
    "rotation/size-10.json", "10 by 10", "50 pairs";
    "rotation/size-12.json", "12 by 12", "72 pairs";
    "rotation/size-14.json", "14 by 14", "98 pairs";
    "rotation/size-16.json", "16 by 16", "128 pairs";
    "rotation/size-18.json", "18 by 18", "162 pairs";
    "rotation/size-20.json", "20 by 20", "200 pairs";
    "rotation/size-22.json", "22 by 22", "242 pairs";
    "rotation/size-24.json", "24 by 24", "288 pairs, the most";
    "rotation/scrambled-16.json", "Scrambled", "Turned eight times";
};
