//! Pattern files: detection, reading and writing.
