//! The puzzles that an empty window offers, embedded from `puzzles/`.

pub struct Sample {
    pub name: &'static str,
    pub summary: &'static str,
    pub bytes: &'static [u8],
}

macro_rules! samples {
    ($($path:literal, $name:expr, $summary:expr;)*) => {
        &[$(Sample {
            name: $name,
            summary: $summary,
            bytes: include_bytes!(concat!("../../puzzles/", $path)),
        }),*]
    };
}

pub const SAMPLES: &[Sample] = samples! {
    "sokoban/first-steps.sok", msg!("First Steps"), msg!("Ten small levels, from one push up");
    "sokoban/outbuildings.sok", msg!("Outbuildings"), msg!("Eight levels that need a plan");
    "sokoban/warehouses.sok", msg!("Warehouses"), msg!("Seven hard levels of up to 16 boxes");
    "rotation/size-04.json", msg!("4 by 4"), msg!("8 pairs, with a proof");
    "rotation/size-06.json", msg!("6 by 6"), msg!("18 pairs");
    "rotation/size-08.json", msg!("8 by 8"), msg!("32 pairs");
    "rotation/size-10.json", msg!("10 by 10"), msg!("50 pairs");
    "rotation/size-12.json", msg!("12 by 12"), msg!("72 pairs");
    "rotation/size-14.json", msg!("14 by 14"), msg!("98 pairs");
    "rotation/size-16.json", msg!("16 by 16"), msg!("128 pairs");
    "rotation/size-18.json", msg!("18 by 18"), msg!("162 pairs");
    "rotation/size-20.json", msg!("20 by 20"), msg!("200 pairs");
    "rotation/size-22.json", msg!("22 by 22"), msg!("242 pairs");
    "rotation/size-24.json", msg!("24 by 24"), msg!("288 pairs, the most");
    "rotation/scrambled-16.json", msg!("Scrambled"), msg!("Turned eight times");
};
