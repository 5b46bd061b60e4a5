//! The puzzles that an empty window offers.

pub(crate) struct Sample {
    pub name: &'static str,
    pub summary: &'static str,
    pub bytes: &'static [u8],
}

pub(crate) const SAMPLES: &[Sample] = &[Sample {
    name: "Porch",
    summary: "Two boxes and a corner",
    bytes: b"#######\n#  #  #\n#@$  .#\n#   $.#\n#     #\n#######\n",
}];
