//! What a reader or writer has to say about a pattern that it did not refuse.

use super::Format;
use crate::grid::Topology;

/// What is said of a line that has bytes of another encoding.
pub(crate) const UNREADABLE_TEXT: &str = "has text that is not UTF-8, which stands as \u{fffd}; \
    to keep that text, save the file as UTF-8 in an editor";

/// Something doubtful or left out. The message is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// Some cells lie off the pattern's bounded grid and were left out.
    #[non_exhaustive]
    OffGrid {
        /// How many.
        cells: u128,
        /// The grid.
        topology: Topology,
    },
    /// The RLE has no closing `!`.
    Unfinished,
    /// The RLE has a count before its closing `!`, with nothing to count.
    CountAtEnd,
    /// The last node of a macrocell file is not its largest.
    UnusedNodes,
    /// Another pattern follows the first, and was kept only as comments.
    SecondPattern,
    /// The RLE has only capital `B` and `O`, which were read as `b` and `o`.
    Capitals,
    /// The RLE has several states but no rule, and was read as LifeHistory or LifeSuper.
    StatesWithoutRule,
    /// The pattern has walls (state 6 of a History or Super rule), which were left out by a
    /// change of rule.
    Walls,
    /// A LifeViewer script in the comments would add or remove cells.
    Script,
    /// A list of coordinates starts with a pair that could be the size of its board.
    #[non_exhaustive]
    PairMayBeSize {
        /// The pair, which was read as a cell.
        pair: (u64, u64),
    },
    /// A picture does not have the size that is written above it.
    #[non_exhaustive]
    OtherSize {
        /// Its own width and height.
        drawn: (u64, u64),
    },
    /// Some bytes are not text in the file's encoding, which is UTF-8 unless a mark says otherwise.
    #[non_exhaustive]
    UnreadableText {
        /// The first line that has any, counted from 1.
        line: usize,
    },
    /// The comments were too long to keep in full.
    CommentsCut,
    /// The format cannot hold the pattern's rule or bounded grid.
    #[non_exhaustive]
    RuleNotSaved {
        /// The format that was written.
        format: Format,
        /// The rule and grid, as [`Pattern::rule_string`](crate::Pattern::rule_string) gives them.
        rule: String,
    },
    /// The format cannot hold more than two states, so it has only the live cells.
    #[non_exhaustive]
    StatesNotSaved {
        /// The format that was written.
        format: Format,
    },
    /// The format cannot say that the generation is odd, which matters under B0.
    #[non_exhaustive]
    OddGeneration {
        /// The format that was written.
        format: Format,
    },
    /// The rows of a plaintext picture are longer than Golly can read.
    WideRows,
    /// A cell lies beyond ±2^31, where Golly misreads this format without saying so.
    #[non_exhaustive]
    TooFarForGolly {
        /// The format that was written.
        format: Format,
    },
}

impl Warning {
    /// A phrase for what the file holds and the pattern does not, if that is what this is about.
    pub(crate) fn dropped(&self) -> Option<&'static str> {
        match self {
            Self::OffGrid { .. } => Some("the cells off the grid"),
            Self::UnusedNodes => Some("the nodes outside the last one"),
            Self::SecondPattern => Some("the other patterns"),
            Self::UnreadableText { .. } => Some("the text that is not UTF-8"),
            Self::CommentsCut => Some("some of the comments"),
            _ => None,
        }
    }
}

impl std::fmt::Display for Warning {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::OffGrid { cells: 1, topology } => {
                return write!(
                    out,
                    "1 cell does not fit on the grid {topology} and was left out"
                );
            }
            Self::OffGrid { cells, topology } => {
                return write!(
                    out,
                    "{cells} cells do not fit on the grid {topology} and were left out"
                );
            }
            Self::RuleNotSaved { format, rule } => {
                return write!(
                    out,
                    "{format} cannot hold the rule or grid of {rule}, so the file will open as \
                     Life on the unbounded plane; RLE holds both"
                );
            }
            Self::StatesNotSaved { format } => {
                return write!(
                    out,
                    "{format} cannot hold states, such as the envelope, marks or walls, so only the \
                     live cells were saved; RLE, macrocell and JSON hold every state"
                );
            }
            Self::OddGeneration { format } => {
                return write!(
                    out,
                    "{format} cannot say that the generation is odd, so under this B0 rule the file \
                     will run otherwise; RLE, macrocell and JSON hold the generation"
                );
            }
            Self::TooFarForGolly { format } => {
                return write!(
                    out,
                    "Golly misreads {format} that has cells beyond ±2^31; save as macrocell (.mc) \
                     to open it there"
                );
            }
            Self::PairMayBeSize { pair: (x, y) } => {
                return write!(
                    out,
                    "the first pair, {x} {y}, may be the board's size, since all the others fit \
                     inside it; it was read as a cell. Delete that line if it is the size, or put \
                     the line #Life 1.06 above it if it is a cell"
                );
            }
            Self::OtherSize {
                drawn: (width, height),
            } => {
                return write!(
                    out,
                    "the picture is {width} wide and {height} high, which is not the size above \
                     it, so it may be cut short; it was read as it is drawn"
                );
            }
            Self::UnreadableText { line } => return write!(out, "line {line} {UNREADABLE_TEXT}"),
            Self::CountAtEnd => {
                "the RLE has a count just before its closing '!'; the count was ignored, but a \
                 letter may be missing after it"
            }
            Self::Unfinished => "the RLE has no closing '!', so it may be cut short",
            Self::UnusedNodes => {
                "the last node of the macrocell file does not hold all the others, so it may be \
                 cut short"
            }
            Self::SecondPattern => "the file holds more than one pattern; only the first was read",
            Self::Capitals => "the RLE is in capitals; B was read as dead and O as alive",
            Self::StatesWithoutRule => {
                "the RLE has several states but no rule; it was read as LifeHistory, or as \
                 LifeSuper if it has states above 6"
            }
            Self::Walls => {
                "the pattern has walls (state 6), which kill the cells beside them; they were left \
                 out, so it may evolve differently"
            }
            Self::Script => {
                "a LifeViewer script in the comments adds or removes cells; it is not run, so the \
                 pattern may evolve differently"
            }
            Self::WideRows => {
                "Golly misreads plaintext that is 20,000 or more cells wide; RLE has no such limit"
            }
            Self::CommentsCut => "the comments are too long to keep in full",
        })
    }
}
